"""Tests undoing the end of a night."""

import pytest

from bookings.reservations.checkin import arrived, check_in, guest_list
from core.outbox.runner import run_due
from core.players.matching import player_for
from games.nights.hosting.clock import call_break
from games.nights.models import Card, Ending, Night, Round, RoundCard
from games.rules import cards
from league.seasons.models import Standing
from tests.games.pages import Page
from tests.games.paper_night import PaperNight


def undo_the_end(page):
    page = page.press("Undo the end of the night").press("Undo the end")
    run_due()
    return page


def state(game):
    night = Night.objects.values().get(pk=game.id)
    del night["version"], night["layout"]
    rows = (each.objects.order_by("pk").values() for each in (Round, RoundCard, Card))
    return night, *map(list, rows)


@pytest.mark.parametrize("is_from_the_first_release", [False, True])
@pytest.mark.parametrize(
    ("step", "taps"), [("finish", ""), ("finish", "all"), ("finish_without", "two/1")]
)
def test_the_round_in_play_comes_back_as_it_was(cast, step, taps, is_from_the_first_release):
    game = cast.night().play_round().next()
    if taps == "all":
        game.play_round()
    elif taps:
        game.tap(2, taps)
    if not is_from_the_first_release:
        call_break(game.night.round, 10)
    before, score = state(game), cast.nobody.get(game.table_path(2)).json()["score"]
    game.press(cast.host, step)
    run_due()
    if is_from_the_first_release:
        Ending.objects.all().delete()
    page = undo_the_end(Page(cast.host, f"/manage/e/{game.id}/night/"))
    assert "Round 2 is in play again." in page
    assert state(game) == before
    assert cast.nobody.get(game.table_path(2)).json()["score"] == score
    assert not game.night.awards.exists()
    assert not Standing.objects.exists()


def test_keyed_cards_go_with_their_check_ins_and_walk_ins_and_booking_opens(cast):
    night = PaperNight(cast, cards=0, days=21)
    check_in(guest_list(night.event).filter(player=night.bo))
    night.zed = player_for(cast.venue, "Zed Young")
    night.key_in(7, zed=cards.Card(3, 3))
    undo_the_end(night.page())
    night.event.refresh_from_db()
    assert night.night.is_planned
    assert not night.event.booking_closed
    assert [each.player for each in guest_list(night.event)] == night.players
    assert [each.player for each in arrived(night.event)] == [night.bo]
    assert "Removed Ana Reyes’s card, which was “won 4, lost 2" in " ".join(night.log())
    assert cast.host.post(f"events/{night.event.pk}/night/", {"players": "booked"}).json()["round"]


def test_a_payout_outlasts_it_and_counts_when_she_wins_again(cast):
    night = PaperNight(cast)
    page = night.page().press("Hand over")
    assert "Ana Reyes was handed $35." in page.press("Undo the end of the night")
    undo_the_end(page)
    assert night.lines() == [("Ana", -3500, -3500)]
    assert "Most wins: taken back from Ana Reyes ($35)." in night.log()
    assert "Check the prizes" in cast.host.sees("/manage/v/tap-room/")
    night.page("night/payouts/").press("Collect $35").press("Undo")
    night.key_in(7)
    assert (night.shares(), night.lines()) == ([(3500, 3500, True)], [("Ana", -3500, -3500)])


def test_an_old_page_does_not_undo_a_later_end(cast):
    night = PaperNight(cast)
    asked = night.page().press("Undo the end of the night")
    asked.press("Undo the end")
    night.key_in(7)
    assert "ended again since you looked" in asked.press("Undo the end")
    assert night.night.is_finished


def test_a_night_with_no_ending_of_its_own_stays_as_it_is(cast):
    night = PaperNight(cast, days=-1)
    Ending.objects.all().delete()
    assert "Undo the end" not in night.page()
    assert (
        cast.host.post(f"events/{night.event.pk}/night/reopen/").json()["code"] == "cannot_reopen"
    )


def test_a_seat_that_was_added_for_a_card_goes_with_it(cast):
    night = PaperNight(cast, cards=0, days=21)
    cast.venue.events.update(seats=8)
    night.zed = player_for(cast.venue, "Zed Young")
    night.key_in(7, zed=cards.Card(3, 3))
    assert cast.venue.events.get().seats == 9
    undo_the_end(night.page())
    assert cast.venue.events.get().seats == 8
