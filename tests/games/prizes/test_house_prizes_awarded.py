"""Tests awarding the prizes that a house makes up: places, firsts, choices, orders and gifts."""

from dataclasses import replace

import pytest
from django.urls import reverse

from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.paper.reopening import reopen_night
from games.prizes.models import Payout
from games.rules.cards import Card
from games.rules.prizes import Category, Prize, PrizeList
from league.history.career import Career
from league.history.exporting import prize_of
from tests.bookings.door.desks import words
from tests.games.pages import Page
from tests.games.paper_night import PaperNight

TRAVELER = [{"name": "Traveler", "dice": [2, 2, 2]}]
TO_BO = {"winner": "Bo Okafor", "reason": "Miscounted"}


def awards(cast, event, *fields):
    listed = cast.host.get(f"events/{event.pk}/awards/").json()["results"]
    return [tuple(each[name] for name in fields) for each in listed]


def console(cast, game):
    return Page(cast.host, f"/manage/e/{game.id}/night/")


def test_a_place_waits_for_the_tie_above_it(cast):
    prizes = [Prize(Category.MOST, of="wins", place=place, amount=100) for place in (1, 2)]
    prizes.append(Prize(Category.FEWEST, of="buncos", title="Booby prize"))
    night = PaperNight(cast, 0, PrizeList(tuple(prizes)))
    night.key_in(3, ana=Card(4, 2, 1), bo=Card(4, 2, 1))
    assert awards(cast, night.event, "name", "of", "place", "status") == [
        ("Most wins", "wins", 1, "tied"),
        ("Most wins, second place", "wins", 2, "waiting"),
        ("Booby prize", "buncos", 1, "given"),
    ]
    assert "Fewest buncos: 0" in night.page().press("Give", {"winner": "Bo Okafor"})
    assert awards(cast, night.event, "players")[:2] == [(["Bo Okafor"],), (["Ana Reyes"],)]


def test_the_host_confirms_a_first_and_a_last_that_phones_cannot_know(cast):
    prizes = (
        Prize(Category.FIRST, of="Traveler"),
        Prize(Category.LAST, of="Traveler", prop="Bag"),
        Prize(Category.LAST, of="Traveler", by_round=True),
        Prize(Category.MOST, of="head_rounds"),
    )
    game = cast.night(prizes=PrizeList(prizes), named_rolls=TRAVELER)
    one, other = game.name_at(1, 2), game.name_at(2, 1)
    game.tap(1, "Traveler/2")
    game.tap(2, "Traveler/1")
    page = console(cast, game.play_round().finish())
    assert "Who rolled the first one?" in page
    assert page.text.count("Roll off on screen") == 2
    page.press("Give", {"winner": other}).press("Give", {"winner": one})
    assert awards(cast, game.event, "name", "status", "players")[:3] == [
        ("First Traveler", "given", [other]),
        ("Last Traveler", "given", [one]),
        ("Last Traveler", "tied", sorted([one, other])),
    ]
    assert "has changed since you looked" in page.press("Give", {"winner": one})
    ticket = game.event.bookings.get(tickets__player__name=one).own_ticket
    assert "1 Traveler" in cast.nobody.sees(f"/ticket/{ticket.key}/rounds/")
    assert "1 Traveler" in game.night.summaries.get(entrant__name=one).in_words


def test_the_hosts_choice_is_owed_until_she_names_a_winner(cast):
    night = PaperNight(cast, prizes=PrizeList((Prize(Category.CHOSEN, 500, title="Best hat"),)))
    page = night.page()
    assert "The host will name the winner" in page
    assert "Unclaimed" not in page
    assert night.lines() == [("Not", 0, 0)]
    page = page.press("Give", {"winner": "Bo Okafor"})
    night.key_in(8)
    assert awards(cast, night.event, "players", "flagged") == [(["Bo Okafor"], False)]
    assert "Best hat: chose Bo Okafor ($5)." in night.log()
    assert "The host will name the winner" in page.press("Choose again")


def test_a_picking_order_follows_the_cards_and_is_no_prize_won(cast):
    night = PaperNight(cast, prizes=PrizeList((Prize(Category.ORDER, of="wins"),), one_each=True))
    award = night.award()
    assert (award["players"][0], len(award["players"]), award["shares"]) == ("Ana Reyes", 7, [])
    assert "Hand over" not in night.page()
    assert not Career([night.ana]).prizes()
    assert cast.host.post(f"awards/{award['id']}/overrule/", TO_BO).status_code == 409
    assert cast.host.post(f"awards/{award['id']}/reopen/").json() == award
    night.key_in(7, bo=Card(5, 1))
    assert night.award()["players"][:2] == ["Bo Okafor", "Ana Reyes"]
    assert not night.award()["flagged"]


def test_a_card_brings_in_a_prize_that_was_left_out_and_losing_it_flags_the_prize(cast):
    prizes = PrizeList((Prize(Category.MOST_WINS, 1000, min_players=8),), stake=500)
    night = PaperNight(cast, prizes=prizes)
    assert awards(cast, night.event, "status") == []
    assert "fewer than 8 played" in night.page()
    assert "leaves $35 for the kitty" in night.page()
    night.key_in(8)
    assert awards(cast, night.event, "amount", "flagged") == [(1000, False)]
    night.key_in(7)
    assert awards(cast, night.event, "amount", "flagged") == [(1000, True)]
    page = night.page().press("Let it stand")
    assert "leaves $25 for the kitty" in page
    assert not night.award()["flagged"]
    assert "leaves $35 for the kitty" in page.press("Undo my choice").press("Leave it out")


def test_a_gift_and_its_money_go_out_and_come_back_together(cast):
    prizes = PrizeList((Prize(Category.MOST_WINS, share=100, gift="Hat"),), stake=500)
    night = PaperNight(cast, prizes=prizes)
    night.page().press("Hand over")
    assert night.log()[-1] == "Most wins: handed $35 and Hat to Ana Reyes."
    night.key_in(8)
    page = night.page().press("Make it $40").press("Hand over $5 more").press("Overrule", TO_BO)
    assert "Ana Reyes was handed $40 and Hat, which is no longer her prize." in page
    page.press("Collect both")
    assert list(Payout.objects.values_list("amount", "gifts")) == [
        (-3500, -1),
        (-500, 0),
        (4000, 1),
    ]
    assert night.shares() == [(4000, 0, False)]


def test_a_tied_gift_with_money_is_not_split(cast):
    night = PaperNight(cast, 0, PrizeList((Prize(Category.MOST_WINS, 500, gift="Hat"),)))
    night.key_in(4, bo=Card(4, 2))
    assert cast.host.post(f"awards/{night.award()['id']}/split/").status_code == 409


def test_a_payout_keeps_its_prize_when_a_reopened_night_gets_other_prizes(cast):
    night = PaperNight(cast, 0, PrizeList((Prize(Category.MOST, 500, of="buncos"),)))
    house = House.of(night.event)
    house = replace(house, customs=replace(house.customs, bunco_word="Bunko"))
    choose_rules(night.event, house)
    night.key_in(4, ana=Card(4, 2, 1))
    assert prize_of(Career([night.ana]).prizes().get())["name"] == "Most Bunkos"
    night.page().press("Hand over")
    reopen_night(night.night, by=night.user)
    assert "Most Bunkos" in night.page("night/payouts/")
    choose_rules(
        night.event, replace(house, prizes=PrizeList((Prize(Category.MOST, 500, of="wins"),)))
    )
    night.key_in(4)
    assert night.shares() == [(500, 0, False)]
    assert "Most Bunkos: handed $5 to Ana Reyes." in night.log()
    assert night.lines() == [("Ana", -500, 0), ("Ana", -500, -500)]


def test_fifty_prizes_are_listed_in_order_and_shown_to_the_room(cast):
    prizes = [Prize(Category.DRAW, 100 + at, title=f"Draw {at}") for at in range(49)]
    game = cast.night(16, prizes=PrizeList((*prizes, Prize(Category.ORDER, of="points"))))
    game.play_round().finish()
    assert awards(cast, game.event, "amount") == [*((each.amount,) for each in prizes), (None,)]
    ticket = game.event.bookings.first().own_ticket
    page = cast.nobody.sees(ticket.get_absolute_url())
    assert page.count('data-prize="order"') == 2
    assert "Draw 48" in page


@pytest.mark.parametrize(
    ("won", "said", "on_the_ledger"),
    [
        (2000, "$35 pays the winners, and leaves $15 for the kitty.", "Left for the kitty $15"),
        (3500, "$35 pays the winners exactly.", "Left for the kitty $0"),
        (4000, "$35 is $5 short of the prizes that were won.", "taken from the kitty $5"),
    ],
)
def test_a_short_pot_with_an_unwon_prize_says_what_the_kitty_gets(cast, won, said, on_the_ledger):
    prizes = (Prize(Category.MOST_WINS, won), Prize(Category.MOST_MINIS, 3000))
    night = PaperNight(cast, prizes=PrizeList(prizes, stake=500))
    short = (won + 3000 - 3500) // 100
    assert (
        f"{said} If you give out the $30 that nobody won, it will be ${short} short."
        in night.page()
    )
    ledger = words(cast.manager.sees(reverse("ledger", args=[night.event.pk])))
    assert on_the_ledger in ledger
    assert "Nobody won another $30" in ledger
