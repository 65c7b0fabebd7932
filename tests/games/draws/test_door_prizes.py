import re
from uuid import uuid4

import pytest

from bookings.events.planning import cancel_event
from bookings.reservations.party_changes import hand_over, rename_guests
from core.refusal import Refused
from games.draws.donors import donors_of
from games.draws.drawing import Slip, possible_winners
from games.draws.editing import add_prizes, allow_one_win_each, remove_prize
from games.draws.models import Draw
from games.draws.pasting import Gift
from games.draws.presence import door_stakes
from games.nights.hosting.attendance import leave
from tests.games.draws.gala import chances_in, picking
from tests.games.pages import Page, agree


def can_win(event):
    return [each.player.name for each in door_stakes(event)]


def test_the_next_prize_is_drawn_among_those_who_are_checked_in(gala):
    gala.comes("Ana", people=2), gala.books("Bo")
    first, second = gala.draws(), gala.draws()
    assert (first.what, second.what) == ("Wine", "Candle")
    assert chances_in(first) == {"Ana": 1, "Guest of Ana": 1}


def test_with_nobody_here_nothing_is_drawn(gala):
    gala.books("Bo")
    assert "Check people in" in Page(gala.cast.host, f"{gala.manage}draws/").press("Draw the next")
    assert not Draw.objects.exists()


def test_players_are_here_until_they_leave_the_game(cast):
    game = cast.night(9).play_round().next()
    leaver = game.night.entrants.first()
    assert len(can_win(game.event)) == 9
    leave(leaver, by=None)
    assert len(can_win(game.event)) == 8
    assert leaver.name not in can_win(game.event)
    game.play_round().finish()
    assert len(can_win(game.event)) == 8


def test_someone_who_has_left_is_drawn_for_nothing_more_until_she_is_back(gala):
    gala.comes("Ana"), gala.comes("Bo")
    with picking(0):
        page = Page(gala.cast.host, f"{gala.manage}draws/").press("Draw the next")
        page = page.press("Not here? Draw again")
    assert [(each.what, each.winner_name) for each in Draw.objects.standing()] == [("Wine", "Bo")]
    assert "Drawn again" in page
    assert can_win(gala.event) == ["Bo"]
    assert "Ana can win again" in Page(gala.cast.host, f"{gala.manage}door-prizes/").press("back")
    assert can_win(gala.event) == ["Ana", "Bo"]


def test_undoing_a_second_draw_gives_the_prize_back_and_deletes_nothing(gala):
    gala.comes("Ana"), gala.comes("Bo")
    first = gala.draws()
    second = gala.again(first)
    for step in (gala.undoes, gala.again):
        with pytest.raises(Refused, match="drawn again since"):
            step(first)
    gala.undoes(second), gala.undoes(second)
    assert (list(Draw.objects.standing()), Draw.objects.count()) == ([first], 2)
    assert can_win(gala.event) == ["Ana", "Bo"]
    gala.undoes(first)
    assert gala.draws().what == "Wine"


def test_undoing_a_second_draw_says_who_has_the_prize_again(gala):
    gala.comes("Ana"), gala.comes("Bo")
    first = gala.draws()
    second = gala.again(first)
    stale = Page(gala.cast.host, f"/manage/draws/{second.uid}/")
    asked = Page(gala.cast.host, f"{gala.manage}draws/").press("Undo")
    assert f"{second.winner_name} loses this win." in asked
    assert f"{first.winner_name} becomes the winner again." in asked
    assert list(Draw.objects.standing()) == [second]
    page = agree(asked)
    assert f"Wine, so {first.winner_name} is its winner again." in page
    assert "Undid the draw for Wine." in agree(page.press("Undo"))
    assert "That draw had already been undone." in stale.press("Undo")


def test_agreeing_to_an_undo_after_someone_drew_again_takes_no_prize_back(gala):
    gala.comes("Ana"), gala.comes("Bo")
    first = gala.draws()
    asked = Page(gala.cast.host, f"{gala.manage}draws/").press("Undo")
    second = gala.again(first)
    assert "Nothing was changed" in agree(asked)
    assert list(Draw.objects.standing()) == [second]


def test_with_nobody_else_to_draw_the_winner_stays(gala):
    gala.comes("Ana")
    first = gala.draws()
    with pytest.raises(Refused, match="Nobody else"):
        gala.again(first)
    assert (list(Draw.objects.standing()), can_win(gala.event)) == ([first], ["Ana"])


def test_one_win_each_counts_earlier_door_prizes_and_no_raffle(gala):
    gala.comes("Ana"), gala.comes("Bo", chances=1)
    with picking(0):
        won = gala.draws()
    gala.draws(gala.raffle)
    assert can_win(gala.event) == ["Ana", "Bo"]
    Page(gala.cast.host, f"{gala.manage}door-prizes/").press("Allow one win each")
    assert can_win(gala.event) == ["Bo"]
    gala.undoes(won)
    assert can_win(gala.event) == ["Ana", "Bo"]


def test_a_win_follows_a_guest_who_is_named_later(gala):
    party = gala.comes("Ana", people=2)
    allow_one_win_each(gala.event, True)
    with picking(1):
        gala.draws()
    guest = party.tickets.get(position=1)
    rename_guests(party, {guest.pk: "Gia"})
    assert (Draw.objects.get().winner_name, can_win(gala.event)) == ("Gia", ["Ana"])
    assert "You won!" in gala.cast.nobody.sees(guest.get_absolute_url())


def test_a_win_does_not_go_to_a_substitute(gala):
    party = gala.books("Ana")
    gala.sells(party, chances=1)
    gala.draws(gala.raffle)
    hers = hand_over(party.own_ticket, "Sue", "sue@example.com")
    assert Draw.objects.get().winner_name == "Ana"
    assert "You won!" not in gala.cast.nobody.sees(hers.get_absolute_url())


def test_a_stale_page_gives_away_no_second_prize(gala):
    gala.comes("Ana")
    mine, hers = (Page(each, f"{gala.manage}draws/") for each in (gala.cast.host, gala.cast.owner))
    after = mine.press("Draw the next")
    mine.press("Draw the next")
    assert "“Wine” has been drawn already, and Ana won." in hers.press("Draw the next")
    agree(after.press("Undo"))
    assert "out of date" in mine.press("Draw the next")
    assert Draw.objects.count() == 1


def test_a_canceled_night_draws_nothing(gala):
    gala.comes("Ana")
    cancel_event(gala.event)
    with pytest.raises(Refused, match="canceled"):
        gala.draws()


def test_a_host_pastes_a_list_once_and_its_donors_are_thanked(cast):
    event = cast.event()
    page = Page(cast.host, f"/manage/e/{event.pk}/door-prizes/")
    for _tap in range(2):
        after = page.press("Add these", {"prizes": "Wine, Joe\nMug, joe\nHat"})
    assert "Added 3 prizes." in after
    assert donors_of(event) == [("Joe", ["Wine", "Mug"])]
    assert "Donated by Joe" in cast.nobody.sees(event.get_absolute_url())


def test_a_list_that_passes_the_limit_is_kept_in_its_box(gala):
    page = Page(gala.cast.host, f"{gala.manage}door-prizes/")
    after = page.press("Add these", {"prizes": "Hat\n" * 498})
    assert "That would make 501 prizes, and the limit is 500." in after
    assert len(re.findall(r"\bHat\b", after.text)) == 498
    assert "Added 497 prizes." in page.press("Add these", {"prizes": "Hat\n" * 497})


def test_a_prize_that_was_won_cannot_be_removed_or_cleared(gala):
    gala.comes("Ana")
    gala.draws()
    with pytest.raises(Refused, match="Undo its draw"):
        remove_prize(gala.wine)
    gala.cast.host.confirms(f"{gala.manage}door-prizes/", clear="")
    left = gala.event.draw_prizes.filter(is_removed=False)
    assert [each.name for each in left] == ["Spa", "Golf", "Tea", "Wine"]


def test_a_winner_from_a_real_bowl_can_be_anyone(gala):
    ana = gala.books("Ana").own_ticket
    path = f"{gala.manage}draws/by-hand/"
    page = Page(gala.cast.host, path)
    assert "Choose the winner or type" in page.press("Record", {"prize": gala.mug.pk})
    page.press("Record", {"prize": gala.mug.pk, "ticket": ana.pk})
    assert "has been drawn or removed" in page.press("Record", {"prize": gala.mug.pk, "name": "Z"})
    page.press("Record", {"prize": gala.wine.pk, "name": "Zoe Park"})
    drawn = [(each.what, each.winner_name, each.from_a_bowl) for each in Draw.objects.all()]
    assert drawn == [("Mug", "Ana", True), ("Wine", "Zoe Park", True)]


def test_the_api_adds_and_draws_door_prizes(cast):
    game = cast.night(8)
    path, sent = f"events/{game.id}/", {"id": str(uuid4()), "prizes": ["Mug"], "one_win_each": True}
    added = [cast.host.post(f"{path}door-prizes/", sent).json() for _ in range(2)]
    assert added[0] == added[1] == cast.host.get(f"{path}door-prizes/").json()
    first = cast.host.post(f"{path}draws/", {"id": str(uuid4())}).json()
    second = cast.host.post(f"draws/{first['id']}/again/", {"id": str(uuid4())}).json()
    assert len(cast.host.get(f"draws/{second['id']}/").json()["entries"]) == 7
    assert cast.host.post(f"draws/{second['id']}/undo/").status_code == 204
    assert [each["stands"] for each in cast.host.get(f"{path}draws/").json()["results"]] == [1, 0]


def test_a_draw_takes_as_many_queries_for_a_crowd(cast, django_assert_max_num_queries):
    game = cast.night(60)
    add_prizes(game.event, [Gift("Mug")] * 50)
    with django_assert_max_num_queries(40):
        assert cast.host.post(f"events/{game.id}/draws/", {"id": str(uuid4())}).status_code == 201


def test_the_list_of_prizes_tells_unnamed_guests_apart_as_the_game_does(gala):
    ana = gala.comes("Ana", people=4)
    assert [each.position for each in possible_winners(gala.event)] == [0, 1, 2, 3]
    Page(gala.cast.host, f"{gala.manage}night/").press("Start")
    gala.draws(slip=Slip(ana.tickets.get(position=2)))
    assert "Won by Guest of Ana (2)" in gala.cast.host.sees(f"{gala.manage}door-prizes/")
