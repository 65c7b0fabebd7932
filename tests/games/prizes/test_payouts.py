"""Tests handing prizes over, and what stays on record when a prize then changes."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

from core.outbox.runner import run_due
from games.nights.hosting.rounds import finish_night
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.prizes.models import Payout, Share
from games.rules.cards import Card
from games.rules.prizes import Category, Prize, PrizeList
from league.reports.ledger import ledger_of
from tests.games.pages import Page, agree
from tests.games.paper_night import PaperNight

TO_BO = {"winner": "Bo Okafor", "reason": "Ana miscounted"}
HAT = PrizeList((Prize(Category.MOST_WINS, gift="Hat"),))


@pytest.fixture
def paid(cast):
    night = PaperNight(cast)
    night.page().press("Hand over")
    return night


def moved():
    return list(Payout.objects.values_list("amount", flat=True))


def test_handing_over_and_its_undo_are_rows_that_change_only_the_cash(cast):
    night = PaperNight(cast)
    page, totals = night.page(), ledger_of(night.event).totals
    page.press("Hand over")
    handed = page.press("Hand over")
    assert (night.lines(), ledger_of(night.event).totals) == ([("Ana", -3500, -3500)], totals)
    assert sum(each.in_cash for each in ledger_of(night.event).lines) == 0
    handed.press("Handed over")
    assert "has changed since you looked" in page.press("Hand over")
    assert (moved(), night.lines()) == ([-3500, 3500], [("Ana", -3500, 0)])
    assert {(each.by, each.currency) for each in Payout.objects.all()} == {(night.user, "USD")}
    assert night.log()[-2:] == [
        "Most wins: handed $35 to Ana Reyes.",
        "Most wins: undid handing $35 to Ana Reyes.",
    ]


def test_she_is_not_paid_twice_when_she_wins_again(cast, paid):
    cast.host.post(f"awards/{paid.award()['id']}/reopen/")
    page = paid.page().press("Overrule", {"winner": "Ana Reyes", "reason": "Checked"})
    assert (paid.shares(), moved()) == ([(3500, 3500, True)], [-3500])
    assert "Hand over" not in page
    assert Share.objects.get().handed_over


def test_both_lines_stay_when_it_goes_to_someone_else_until_it_is_collected(paid):
    page = paid.page().press("Overrule", TO_BO)
    assert paid.shares() == [(3500, 0, False), (0, 3500, True)]
    assert paid.lines() == [("Bo", -3500, 0), ("Ana", -3500, -3500)]
    page.press("Collect $35")
    collected = page.press("Collect $35")
    assert (paid.lines(), moved()) == ([("Bo", -3500, 0), ("Ana", 0, 0)], [-3500, 3500])
    collected.press("Undo")
    collected.press("Undo")
    assert (paid.lines()[1], moved()) == (("Ana", -3500, -3500), [-3500, 3500, -3500])


def test_she_keeps_her_line_while_the_prize_is_tied_and_owes_half_once_it_is_split(cast, paid):
    paid.key_in(7, bo=Card(4, 2))
    page = paid.page().press("Award it again")
    assert (paid.award()["status"], paid.shares()) == ("tied", [(0, 3500, True)])
    assert paid.lines() == [("Ana", -3500, -3500), ("Not", 0, 0)]
    assert "Collect $17.50" in page.press("Split")
    assert paid.lines() == [("Ana", -3500, -3500), ("Bo", -1750, 0)]


def test_the_api_takes_it_back_from_a_former_winner(cast, paid):
    path = f"awards/{paid.award()['id']}/"
    cast.host.post(f"{path}overrule/", TO_BO)
    for done in (True, False, False):
        answer = cast.host.api("PUT", f"{path}shares/{paid.ana.pk}/", {"handed_over": done})
        assert answer.status_code == 200
    assert (paid.shares(), moved()) == ([(3500, 0, False)], [-3500, 3500])


def test_an_eighth_card_flags_the_prize_and_she_is_paid_the_difference(cast, paid):
    paid.key_in(8)
    assert paid.award().items() >= {"amount": 3500, "worth_now": 4000, "flagged": True}.items()
    assert "now makes this prize $40" in cast.host.sees("/manage/v/tap-room/")
    page = paid.page()
    assert "The prizes total $35, but the pot is $40." in page
    page = page.press("Make it $40")
    assert (paid.shares(), paid.lines()) == ([(4000, 3500, True)], [("Ana", -4000, -3500)])
    page = page.press("Hand over $5 more")
    assert "Check the prizes" not in cast.host.sees("/manage/v/tap-room/")
    page.press("Undo")
    assert moved() == [-3500, -500, 500]


def test_a_smaller_pot_leaves_money_to_collect_and_the_totals_as_if_it_were_not_paid(paid):
    paid.key_in(6)
    page = paid.page().press("Make it $30")
    assert paid.lines() == [("Ana", -3000, -3500)]
    page.press("Collect $5")
    assert paid.lines() == [("Ana", -3000, -3000)]


def test_an_amount_that_was_let_stand_is_flagged_again_by_another_change(paid):
    paid.key_in(8)
    assert "but the pot is $40" in paid.page().press("Let it stand")
    assert not paid.award()["flagged"]
    paid.key_in(6)
    assert paid.award()["flagged"]


def test_a_draw_is_flagged_only_when_its_winners_card_goes(cast):
    night = PaperNight(cast, prizes=PrizeList((Prize(Category.DRAW, amount=1000),)))
    night.page().press("Hand over")
    night.key_in(8)
    assert not night.award()["flagged"]
    night.winner = Share.objects.get().entrant.player
    night.key_in(8, winner=None)
    page = night.page()
    assert "Its winner no longer has a card." in page
    assert "Collect $10" in page.press("Award it again")
    assert night.award()["players"] != [night.winner.name]


def test_a_gift_is_remembered_too(cast):
    night = PaperNight(cast, prizes=HAT)
    page = night.page().press("Hand over").press("Overrule", TO_BO)
    assert "Ana Reyes was handed Hat, which is no longer her prize." in page
    assert (night.shares(), night.lines()) == ([(None, 0, False), (None, 0, True)], [])
    page.press("Collect it").press("Undo").press("Undo my choice")
    assert night.shares() == [(None, 0, True)]


def test_undo_takes_back_only_the_latest_decision(cast):
    night = PaperNight(cast)
    night.key_in(7, bo=Card(4, 2))
    page = night.page().press("Award it again").press("Roll off")
    rolled = night.award()
    page = page.press("Overrule", {"winner": "Cy Lindqvist", "reason": "First"})
    page = page.press("Overrule", {"winner": "Di Patel", "reason": "Second"})
    undone = page.press("Undo my choice")
    assert "has changed since you looked" in page.press("Undo my choice")
    assert "Overruled: First" in undone
    undone.press("Undo my choice")
    assert night.award() == rolled


def test_overruling_from_a_stale_page_asks_and_keeps_the_reason(cast):
    night = PaperNight(cast)
    stale = night.page()
    night.page().press("Overrule", {"winner": "Cy Lindqvist", "reason": "First"})
    asked = stale.press("Overrule", TO_BO)
    assert night.award()["players"] == ["Cy Lindqvist"]
    assert "Overruled: Ana miscounted" in asked.press("Overrule")
    assert "from Cy Lindqvist ($35) to Bo Okafor ($35)" in night.log()[-1]


def test_awards_keep_the_events_currency(cast):
    night = PaperNight(cast, cards=0)
    cast.venue.currency = "JPY"
    cast.venue.save()
    night.key_in(7)
    assert night.award()["currency"] == "USD"
    assert "puts $5 into the pot" in Page(cast.host, f"/e/{night.event.pk}/rules/")


def test_what_the_first_release_marked_as_handed_over_keeps_its_totals(cast):
    money, gift = PaperNight(cast), PaperNight(cast, prizes=HAT)
    totals = ledger_of(money.event).totals
    Share.objects.update(handed_over=True)
    import_module("games.prizes.migrations.0003_handed_over_as_payouts").add_payouts(apps, None)
    assert (money.shares(), gift.shares()) == ([(3500, 3500, True)], [(None, 0, True)])
    assert ledger_of(money.event).totals == totals
    assert ledger_of(money.event).lines[-1].what == "Most wins"


def test_the_ledger_says_who_moved_a_prizes_cash_and_when(cast, paid):
    paid.page().press("Overrule", TO_BO).press("Collect $35")
    lines = cast.owner.get(f"events/{paid.event.pk}/ledger/").json()["lines"]
    (hers,) = (each["movements"] for each in lines if each["name"] == "Ana Reyes")
    assert [(each["what"], each["amount"], each["by"], bool(each["at"])) for each in hers] == [
        ("Handed over", -3500, "host@example.com", True),
        ("Collected", 3500, "host@example.com", True),
    ]
    sheet = cast.owner.sees(f"/manage/e/{paid.event.pk}/money.csv")
    assert (sheet.count("Handed over"), sheet.count("Collected")) == (1, 1)


def test_a_prize_is_not_flagged_once_the_cards_agree_with_the_host(cast):
    night = PaperNight(cast, prizes=HAT)
    night.page().press("Overrule", TO_BO)
    night.key_in(7, bo=Card(5, 1))
    assert night.award()["flagged"] is False


def test_a_winner_whose_card_has_gone_is_not_to_be_paid_more(paid):
    paid.key_in(8)
    assert "Hand over $5 more" in paid.page().press("Make it $40")
    paid.key_in(8, ana=None)
    assert "no longer has a card" in (page := paid.page())
    assert "$5 more" not in page


@pytest.mark.parametrize("is_dropped", [False, True])
def test_only_a_prize_that_the_night_no_longer_has_is_listed_as_earlier(cast, is_dropped):
    earlier = "Prizes handed over earlier"
    game = cast.night(prizes=PrizeList((Prize(Category.MOST_BUNCOS, amount=1000),)))
    console = f"/manage/e/{game.play_round().finish().id}/night/"
    Page(cast.host, console).press("Hand over")
    agree(Page(cast.host, console).press("Undo the end"))
    if is_dropped:
        choose_rules(game.event, replace(House.of(game.event), prizes=HAT))
    finish_night(game.night)
    page = Page(cast.host, console)
    assert ("Counting the cards" in page, earlier in page) == (True, False)
    run_due()
    page = Page(cast.host, console)
    assert (earlier in page) == is_dropped
    if is_dropped:
        assert "no longer has this prize" in page
        page.press("Collect $10")
        assert moved() == [-1000, 1000]


def test_a_prize_that_moves_in_the_list_stays_handed_over(cast):
    buncos = Prize(Category.MOST_BUNCOS, amount=1000)
    game = cast.night(prizes=PrizeList((*HAT.prizes, buncos)))
    console = f"/manage/e/{game.play_round().finish().id}/night/"
    Page(cast.host, console).press("Hand over")
    agree(Page(cast.host, console).press("Undo the end"))
    prizes = PrizeList((replace(buncos, amount=1500),))
    choose_rules(game.event, replace(House.of(game.event), prizes=prizes))
    game.finish()
    page = Page(cast.host, console)
    assert "Collect" not in page
    page.press("Hand over $5 more").press("Undo")
    assert moved() == [-1000, -500, 500]
    assert [each.amount for each in ledger_of(game.event).lines if each.kind == "prize"] == [-1500]
