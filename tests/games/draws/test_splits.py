from uuid import uuid4

import pytest

from bookings.reservations.booking import cancel
from bookings.reservations.sales import add_supporter, give_chances
from bookings.reservations.takings import undo_taking
from core.refusal import Refused
from games.draws.models import Draw, RafflePayout
from league.reports.ledger import ledger_of
from tests.bookings.door.desks import volunteers_door
from tests.bookings.price_lists.benefit import now
from tests.games.draws.gala import chances_in, picking
from tests.games.pages import Page


def paid_out():
    return [(each.winner_name, each.amount) for each in RafflePayout.objects.all()]


def test_only_paid_and_given_chances_are_in_it_and_only_money_is_in_its_pot(gala):
    gala.comes("Ana", chances=2), gala.books("Bo", chances=5)
    give_chances(gala.books("Cy"), gala.raffle, 1, id=uuid4())
    gala.sells(add_supporter(gala.event, "Di", id=uuid4()), chances=1)
    cancel(gala.comes("Ed", chances=1))
    draw = gala.draws(gala.raffle)
    assert (chances_in(draw), draw.pot, draw.amount) == ({"Ana": 6, "Cy": 1, "Di": 3}, 1500, 750)


def test_the_api_draws_once_and_the_winnings_leave_the_ledger(gala):
    gala.comes("Ana Ruiz", chances=3)
    host, path, id = gala.cast.host, f"raffles/{gala.raffle.pk}/draws/", str(uuid4())
    first, second = (host.post(path, {"id": id}) for _ in range(2))
    assert (first.status_code, second.status_code, second.json()) == (201, 201, first.json())
    assert (first.json()["name"], first.json()["amount"]) == ("Ana Ruiz", 750)
    assert host.post(path, {"id": str(uuid4())}).json()["code"] == "already_drawn"
    assert host.post(f"raffles/{gala.baskets.pk}/draws/", {"id": id}).json()["code"] == "id_reused"
    assert gala.cast.owner.get(f"events/{gala.event.pk}/ledger/").json()["net"] == 750


def test_a_raffle_with_no_paid_chance_is_not_drawn(gala):
    bo = gala.books("Bo", chances=1)
    refused = gala.cast.host.post(f"raffles/{gala.raffle.pk}/draws/", {"id": str(uuid4())})
    assert (refused.status_code, refused.json()["code"]) == (409, "no_chances")
    assert now(bo).owed == 3000


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({"split": 40}, 201),
        ({"prizes": ["Spa", {"name": "Golf", "donor": "Al"}]}, 201),
        ({}, 400),
        ({"split": 50, "prizes": ["Spa"]}, 400),
        ({"split": 0}, 400),
        ({"split": 101}, 400),
        ({"prizes": [""]}, 400),
        ({"prizes": ["Spa"] * 501}, 400),
    ],
)
def test_the_api_adds_a_split_or_prizes(cast, sent, status):
    event = cast.event()
    answer = cast.manager.post(f"events/{event.pk}/raffles/", {"name": "Ours", **sent})
    assert answer.status_code == status
    listed = cast.host.get(f"events/{event.pk}/raffles/").json()["results"]
    assert listed == ([answer.json()] if status == 201 else [])


def test_drawing_again_and_undoing_move_the_payout_by_adding_lines(gala):
    gala.comes("Ana", chances=1), gala.comes("Bo", chances=1)
    with picking(0):
        first = gala.draws(gala.raffle)
        second = gala.again(first)
    assert paid_out() == [("Ana", -500), ("Ana", 500), ("Bo", -500)]
    gala.undoes(second)
    assert paid_out()[3:] == [("Bo", 500), ("Ana", -500)]
    gala.undoes(first)
    assert (paid_out()[5:], ledger_of(gala.event).net) == ([("Ana", 500)], 1000)


def test_after_the_draw_nothing_is_sold_or_owed_until_it_is_undone(gala):
    ana, bo = gala.comes("Ana", chances=1), gala.books("Bo", chances=3)
    gala.takes(bo, 2500 + 700)
    assert "Tickets for $10 are not paid for" in gala.cast.host.sees(f"{gala.manage}draws/")
    draw = gala.draws(gala.raffle)
    assert (draw.pot, now(bo).owed, now(bo).to_give_back) == (1000, 0, 200)
    with pytest.raises(Refused, match="has been drawn"):
        gala.sells(ana, chances=1)
    gala.undoes(draw)
    assert now(bo).owed == 800
    gala.sells(ana, chances=1)
    gala.undoes(gala.draws(gala.raffle))
    assert now(bo).owed == 800


def test_a_winner_who_cancels_keeps_her_win_until_the_host_draws_again(gala):
    ana, _bo = gala.comes("Ana", chances=1), gala.comes("Bo", chances=1)
    with picking(0):
        gala.draws(gala.raffle)
    cancel(ana)
    page = Page(gala.cast.host, f"{gala.manage}draws/")
    assert "Her booking has been canceled" in page
    assert paid_out() == [("Ana", -500)]
    page.press("Draw again")
    assert paid_out()[-1] == ("Bo", -500)


def test_a_winner_from_a_bowl_is_paid_the_same_share(gala):
    ana = gala.comes("Ana Ruiz", chances=2)
    sent = {"id": str(uuid4()), "winner": "ana  ruiz"}
    assert gala.cast.host.post(f"raffles/{gala.raffle.pk}/draws/", sent).json()["amount"] == 500
    assert not Draw.objects.get().entries.exists()
    assert "$5 in the 50/50" in gala.cast.nobody.sees(ana.get_absolute_url())


def test_a_split_changes_only_before_its_draw(gala):
    gala.comes("Ana", chances=1)
    path = f"/manage/raffles/{gala.raffle.pk}/"
    Page(gala.cast.manager, path).press("Save", {"split": 33})
    assert gala.draws(gala.raffle).amount == 165
    assert "Undo the draw before" in Page(gala.cast.manager, path).press("Save", {"split": 60})


def test_a_raffle_is_removed_only_while_unused(gala):
    manager, path = gala.cast.manager, f"/manage/raffles/{gala.baskets.pk}/"
    assert "off the price list first" in manager.sends(path, remove="")
    gala.save()
    manager.confirms(path, remove="")
    assert list(gala.event.raffles.all()) == [gala.raffle]
    gala.comes("Ana", chances=1)
    assert "stays in the night" in manager.sends(f"/manage/raffles/{gala.raffle.pk}/", remove="")


def test_the_door_does_not_say_she_paid_for_tickets_that_the_draw_took_off(gala):
    gala.comes("Ana", chances=1)
    bo, val = gala.books("Bo", chances=1), volunteers_door(gala)
    gala.takes(bo, 2500)
    gala.draws(gala.raffle)
    assert "Bo owes nothing now. If you have just taken her money" in val.taps(cash=f"{bo.pk}:500")
    assert "$5 · Drawn already" in val.sees(f"bills/{bo.pk}/")


def test_a_winner_whose_payment_is_undone_is_marked(gala):
    ana, mark = gala.comes("Ana", chances=1), "Her tickets are no longer paid for"
    gala.draws(gala.raffle)
    assert mark not in Page(gala.cast.host, f"{gala.manage}draws/")
    undo_taking(ana.takings.get())
    assert mark in Page(gala.cast.host, f"{gala.manage}draws/")
