from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError
from uuid import uuid4

import pytest

from bookings.events.models import Event
from games.draws import drawing, editing
from games.draws.models import Draw, RafflePayout
from tests.games.draws.gala import Gala
from tests.races.together import together

pytestmark = pytest.mark.django_db(transaction=True)
TAPS = 4


@pytest.fixture
def gala(cast):
    gala = Gala(cast)
    gala.comes("Ana", chances=1), gala.comes("Bo", chances=1)
    return gala


def race(monkeypatch, taps, patience=0.5):
    """Have each tap wait, just before it picks, for the others to have come as far."""
    checked, pick = Barrier(TAPS), drawing.pick

    def wait_then_pick(stakes):
        with suppress(BrokenBarrierError):
            checked.wait(patience)
        return pick(stakes)

    monkeypatch.setattr(drawing, "pick", wait_then_pick)
    return together(*taps)


def test_taps_of_one_button_all_get_one_draw(gala, monkeypatch):
    tap = partial(drawing.draw, gala.event, id=uuid4())
    assert race(monkeypatch, [tap] * TAPS) == [Draw.objects.get()] * TAPS


def test_hosts_who_draw_a_split_at_once_pay_one_winner(gala, monkeypatch):
    results = race(monkeypatch, [partial(gala.draws, gala.raffle)] * TAPS)
    assert results.count("already_drawn") == TAPS - 1
    assert RafflePayout.objects.get().amount == -500


def test_hosts_who_draw_again_at_once_replace_the_winner_once(gala, monkeypatch):
    tap = partial(gala.again, gala.draws(gala.raffle))
    assert race(monkeypatch, [tap] * TAPS).count("draw_replaced") == TAPS - 1
    assert sum(each.amount for each in RafflePayout.objects.all()) == -500


@pytest.mark.postgres
def test_control_without_the_lock_each_host_pays_a_winner(gala, monkeypatch):
    monkeypatch.setattr(editing, "lock_event", lambda pk: Event.objects.get(pk=pk))
    race(monkeypatch, [partial(gala.draws, gala.raffle)] * TAPS, patience=30)
    assert RafflePayout.objects.count() == TAPS
