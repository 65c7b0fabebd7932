from uuid import uuid4

import pytest

from bookings.reservations.takings import undo_taking
from core.refusal import Refused
from games.draws.drawing import Slip
from games.draws.editing import add_prizes, remove_prize
from games.draws.pasting import Gift
from tests.bookings.price_lists.benefit import now
from tests.games.draws.gala import chances_in, picking
from tests.games.pages import Page


def choosing(gala, booking):
    return Page(gala.cast.nobody, f"{booking.get_absolute_url()}raffles/{gala.baskets.pk}/")


def is_closed(gala):
    return gala.event.raffles.get(pk=gala.baskets.pk).is_closed


def test_a_loose_chance_is_in_every_draw_until_it_wins(gala):
    gala.comes("Ana", baskets=2), gala.comes("Bo", baskets=1)
    with picking(0):
        draws = [gala.draws(gala.baskets) for _ in range(3)]
    assert [chances_in(each) for each in draws] == [
        {"Ana": 2, "Bo": 1},
        {"Ana": 1, "Bo": 1},
        {"Bo": 1},
    ]
    assert is_closed(gala)


def test_a_placed_chance_is_in_one_draw_and_counts_for_all_that_it_gave_up(gala):
    ana, _bo = gala.comes("Ana", baskets=3), gala.comes("Bo", baskets=3)
    page = choosing(gala, ana).press("Save", {f"on-{gala.golf.pk}": 2})
    assert "2 toward Golf" in page
    weights = [gala.weights(each) for each in (gala.spa, gala.golf, gala.tea)]
    assert [each["Ana"] for each in weights] == [1, 7, 1]
    assert [each["Bo"] for each in weights] == [3, 3, 3]


def test_a_chance_that_lost_on_its_basket_is_spent(gala):
    ana, _bo = gala.comes("Ana", baskets=2), gala.comes("Bo", baskets=2)
    gala.places(ana, spa=2)
    with picking(-1):
        draw = gala.draws(gala.baskets)
    assert gala.weights(gala.golf) == {"Bo": 1}
    with pytest.raises(Refused, match="you have 0 chances"):
        gala.places(ana, golf=1)
    gala.undoes(draw)
    assert gala.weights(gala.spa) == {"Ana": 6, "Bo": 2}


def test_placing_late_gains_nothing_and_keeps_what_was_placed_early(gala):
    ana, _bo = gala.comes("Ana", baskets=2), gala.comes("Bo", baskets=1)
    gala.places(ana, tea=1)
    with picking(-1):
        gala.draws(gala.baskets)
    gala.places(ana, tea=2)
    assert gala.weights(gala.tea) == {"Ana": 3 + 2}
    gala.places(ana, tea=1)
    assert gala.weights(gala.tea) == {"Ana": 3 + 1}


def test_a_reserved_chance_can_be_placed_and_counts_only_while_it_is_paid_for(gala):
    ana = gala.books("Ana")
    gala.sells(ana, baskets=2, paid_by=None)
    gala.places(ana, golf=2)
    assert gala.weights(gala.golf) == {}
    taking = gala.takes(ana, now(ana).owed)
    assert gala.weights(gala.golf) == {"Ana": 6}
    undo_taking(taking)
    assert gala.weights(gala.golf) == {}


def test_a_chance_that_was_unpaid_at_its_baskets_draw_is_good_for_the_others(gala):
    ana, _bo = gala.books("Ana"), gala.comes("Bo", baskets=1)
    gala.sells(ana, baskets=2, paid_by=None)
    gala.places(ana, spa=2)
    gala.draws(gala.baskets)
    gala.takes(ana, now(ana).owed)
    assert gala.weights(gala.golf) == {"Ana": 2}


def test_she_cannot_place_more_than_she_has_or_on_a_basket_that_has_gone(gala):
    ana, _bo = gala.comes("Ana", baskets=2), gala.comes("Bo", baskets=1)
    page, spa, golf = choosing(gala, ana), f"on-{gala.spa.pk}", f"on-{gala.golf.pk}"
    assert "That adds up to 3, and you have 2 chances." in page.press("Save", {spa: 2, golf: 1})
    assert "greater than or equal to 0" in page.press("Save", {spa: -1, golf: 3})
    gala.draws(gala.baskets)
    assert "has been drawn or removed" in page.press("Save", {spa: 1})
    assert not ana.placements.exists()


def test_a_guest_cannot_place_her_bookers_chances(gala):
    guest = gala.comes("Ana", people=2, baskets=2).tickets.get(position=1).get_absolute_url()
    assert gala.cast.nobody.browser.get(f"{guest}raffles/{gala.baskets.pk}/").status_code == 404
    assert "You have 2 chances" not in gala.cast.nobody.sees(guest)


def test_the_next_basket_is_one_that_somebody_can_win(gala):
    gala.places(gala.comes("Ana", baskets=1), tea=1)
    drawn = gala.cast.host.post(f"raffles/{gala.baskets.pk}/draws/", {"id": str(uuid4())}).json()
    assert (drawn["what"], drawn["name"], drawn["amount"]) == ("Tea", "Ana", None)


def test_drawing_again_leaves_out_the_winner_and_gives_her_chance_back(gala):
    _ana, bo = gala.comes("Ana", baskets=1), gala.comes("Bo", baskets=1)
    gala.places(bo, spa=1)
    with picking(0):
        second = gala.again(gala.draws(gala.baskets))
    assert (second.what, chances_in(second)) == ("Spa", {"Bo": 1})
    assert gala.weights(gala.golf) == {"Ana": 1}


def test_a_winner_from_a_bowl_uses_a_chance(gala):
    ana = gala.comes("Ana", baskets=2)
    gala.draws(gala.baskets, gala.tea, slip=Slip(ana.own_ticket))
    assert gala.weights(gala.spa) == {"Ana": 1}


def test_a_removed_basket_frees_its_chances_and_only_a_manager_removes_it(gala):
    gala.places(gala.comes("Ana", baskets=2), spa=2)
    path = f"/manage/draw-prizes/{gala.spa.pk}/"
    assert gala.cast.host.browser.post(path, {"remove": ""}).status_code == 403
    gala.cast.manager.confirms(path, remove="")
    assert gala.weights(gala.golf) == {"Ana": 2}


def test_a_raffle_is_closed_just_while_it_has_nothing_left_to_win(gala):
    gala.comes("Ana", baskets=3)
    gala.draws(gala.baskets)
    remove_prize(gala.golf), remove_prize(gala.tea)
    assert is_closed(gala)
    add_prizes(gala.event, [Gift("Late")], gala.baskets)
    assert not is_closed(gala)
