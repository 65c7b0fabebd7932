"""The queries on each path that a whole room takes at once, in a small room and in a large one."""

import re
from uuid import uuid4

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bookings.reservations.models import Ticket
from core.outbox.models import Job
from core.outbox.runner import run_due
from games.nights.hosting.rounds import next_round


def queries(act):
    """Savepoints and advisory locks are left out, so that both databases give one number."""
    with CaptureQueriesContext(connection) as made:
        answer = act()
    assert getattr(answer, "status_code", 200) < 400
    return sum("SAVEPOINT" not in each["sql"] and "advisory" not in each["sql"] for each in made)


@pytest.mark.parametrize("booked", [1, 60])
def test_booking(cast, booked):
    event, her = cast.event(400, booked), cast.nobody
    page, ticket = event.get_absolute_url(), Ticket.objects.first().get_absolute_url()
    run_due()
    form = {"name": "Zoe", "email": "zoe@example.com", "nonce": "abc"}
    party = {"name": "Yan", "email": "yan@example.com"}

    def by_api():
        return her.post(f"events/{event.pk}/bookings/", party, headers={"Idempotency-Key": "1"})

    assert {
        "the event's page": queries(lambda: her.browser.get(page)),
        "its form": queries(lambda: her.browser.post(page, form)),
        "its mail": queries(run_due),
        "the API": queries(by_api),
        "a ticket": queries(lambda: her.browser.get(ticket)),
        "the door": queries(lambda: cast.host.browser.get(f"/manage/e/{event.pk}/")),
    } == {
        "the event's page": 7,
        "its form": 17,
        "its mail": 12,
        "the API": 15,
        "a ticket": 6,
        "the door": 37,
    }
    assert event.bookings.count() == booked + 2
    assert Job.objects.filter(name="reservations.mail").count() == 1


@pytest.mark.parametrize(("players", "rounds"), [(12, 1), (96, 4)])
def test_scoring(cast, players, rounds):
    game, her = cast.night(players), cast.nobody
    for _round in range(rounds):
        game.play_round().next()
    for number in range(1, players // 4 + 1):
        game.tap(number, "one/1 " * rounds)
    night, head, second = game.night, game.table_path(1), game.table_path(2)
    ticket, host = Ticket.objects.first().get_absolute_url(), cast.host.browser
    screen = cast.host.get(game.path).json()["screen_url"]

    def tap(table, **entry):
        body = {"id": str(uuid4()), "round": rounds + 1, "type": "tally", **entry}
        return lambda: her.post(f"{table}entries/", body)

    assert {
        "a tap": queries(tap(second, score="one", team=1)),
        "a table": queries(lambda: her.get(second)),
        "a seat card": queries(lambda: her.browser.get(ticket)),
        "the big screen": queries(lambda: her.browser.get(screen)),
        "the console": queries(lambda: host.get(f"/manage/e/{game.id}/night/")),
        "the tap that rings": queries(tap(head, score="bunco", seat=1)),
        "the next round": queries(lambda: next_round(night, rounds + 1)),
    } == {
        "a tap": 7,
        "a table": 3,
        "a seat card": 13,
        "the big screen": 12,
        "the console": 16,
        "the tap that rings": 13,
        "the next round": 19,
    }


def test_the_big_screens_tiles_are_never_stale(cast):
    game = cast.night(8)
    screen = cast.host.get(game.path).json()["screen_url"]

    def tiles():
        return re.findall(
            r'<section class="card tile">.*?</section>', cast.nobody.sees(screen), re.S
        )

    for change in (lambda: game.tap(2, "two/1"), lambda: game.tap(1, "bunco/1"), game.next):
        before = tiles()
        change()
        kept = tiles()
        caches["fragments"].clear()
        assert before != kept == tiles()
