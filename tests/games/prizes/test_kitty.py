"""Tests where a pot's money goes, and the kitty that carries over from night to night."""

from dataclasses import replace
from uuid import uuid4

import pytest

from core.venues.models import Venue
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.paper.reopening import reopen_night
from games.prizes.models import KittyEntry
from games.rules.cards import Card
from games.rules.prizes import Category, Prize, PrizeList
from league.history.mentions import erase_mentions
from league.leagues.models import League
from league.reports.ledger import ledger_of
from tests.games.pages import Page
from tests.games.paper_night import PaperNight

KITTY, API = "/manage/v/tap-room/kitty/", "venues/tap-room/kitty/"
FLAT_AND_SHARES = PrizeList(
    (Prize(Category.MOST_WINS, 1000), Prize(Category.MOST_LOSSES, share=75)), stake=401
)
DICE = {"amount": "4.50", "reason": "New dice"}


def balances(cast):
    return {each["currency"]: each["amount"] for each in cast.manager.get(API).json()["balances"]}


@pytest.mark.parametrize("players", range(2, 9))
def test_every_pot_adds_up_to_the_cent(cast, players):
    night = PaperNight(cast, players, FLAT_AND_SHARES)
    ledger, pot = ledger_of(night.event), FLAT_AND_SHARES.pot(players, night.night.seed)
    assert (ledger.pot.left, ledger.pot.short) == (pot.kitty, pot.short)
    assert ledger.net - ledger.owed == pot.kitty - pot.short == balances(cast)["USD"]


def test_the_host_is_told_what_is_short_before_and_after(cast):
    night = PaperNight(cast, 0, PrizeList((Prize(Category.MOST_WINS, 5000),), stake=500))
    assert "With 8 players, the pot of $40 is $10 short" in night.page("door/")
    assert "Whatever is left stays in the kitty." in cast.nobody.sees(
        night.event.get_absolute_url()
    )
    night.key_in(7)
    assert "The pot of $35 is $15 short" in night.page()
    assert "Short, and taken" in cast.manager.sees(f"/manage/e/{night.event.pk}/money/")
    assert cast.manager.get(f"events/{night.event.pk}/ledger/").json()["pot"]["short"] == 1500


def test_it_carries_over_and_follows_corrections(cast):
    prizes = PrizeList((Prize(Category.MOST_WINS, 1000), Prize(Category.MOST_BUNCOS, 500)), 500)
    first, second = PaperNight(cast, 7, prizes), PaperNight(cast, 4, prizes)
    assert balances(cast) == {"USD": 2500 + 1000}
    second.key_in(4, bo=Card(3, 3, 1))
    assert balances(cast) == {"USD": 2500 + 500}
    reopen_night(first.night, by=first.user)
    assert balances(cast) == {"USD": 500}
    assert KITTY in cast.manager.sees("/manage/v/tap-room/")
    assert KITTY not in cast.host.sees("/manage/v/tap-room/")


def test_a_plain_pot_makes_no_kitty_but_any_club_can_start_one(cast):
    assert "kitty" not in PaperNight(cast).page()
    assert KITTY not in cast.manager.sees("/manage/v/tap-room/")
    Venue.objects.update(is_private=True)
    assert KITTY in cast.manager.sees("/manage/v/tap-room/")


def test_spending_and_its_undo_are_rows_and_a_repeat_adds_none(cast):
    page = Page(cast.manager, KITTY)
    page.press("Put it in", {"amount": "20", "reason": "From the old tin"})
    page.press("Spend it", DICE)
    spent = page.press("Spend it", DICE)
    assert balances(cast) == {"USD": 1550}
    spent.press("Undo")
    assert "Undo: New dice" in spent.press("Undo")
    assert list(KittyEntry.objects.values_list("amount", flat=True)) == [2000, -450, 450]
    assert "other than zero" in page.press("Spend it", DICE | {"amount": "0"})


def test_currencies_never_add(cast):
    body = {"id": str(uuid4()), "amount": 900, "what": "Raffle"}
    first = cast.manager.post(f"{API}lines/", body)
    assert cast.manager.post(f"{API}lines/", body).json() == first.json()
    assert cast.manager.post(f"{API}lines/", body | {"amount": 1}).status_code == 409
    Venue.objects.update(currency="JPY")
    page = Page(cast.manager, KITTY).press("Spend it", DICE | {"currency": "USD"})
    page.press("Put it in", {"amount": "300", "reason": "Start"})
    assert balances(cast) == {"JPY": 300, "USD": 450}
    undo = cast.manager.post(f"{API}lines/{body['id']}/undo/").json()
    assert (undo["amount"], undo["currency"], undo["origin"]) == (-900, "USD", "undo")
    assert cast.manager.post(f"{API}lines/{undo['id']}/undo/").status_code == 409


def test_an_entry_cannot_be_changed_but_erasure_takes_a_name_out_of_it(cast):
    ana = PaperNight(cast).ana
    Page(cast.manager, KITTY).press("Spend it", DICE | {"reason": "Flowers for Ana Reyes"})
    with pytest.raises(TypeError):
        KittyEntry.objects.get().save()
    erase_mentions([ana], [ana.email], League.objects.none())
    assert "Flowers" in Page(cast.manager, KITTY)
    assert "Reyes" not in Page(cast.manager, KITTY)


def test_a_removed_prize_joins_the_kitty_only_once_it_is_collected(cast):
    wins, losses = Prize(Category.MOST_WINS, 1000), Prize(Category.MOST_LOSSES, 500)
    night = PaperNight(cast, 7, PrizeList((wins, losses), 500))
    night.page().press("Hand over")
    reopen_night(night.night, by=night.user)
    choose_rules(night.event, replace(House.of(night.event), prizes=PrizeList((losses,), 500)))
    night.key_in(7)
    assert balances(cast) == {"USD": 3500 - 500 - 1000}
    assert "less $5 in prizes and $10 to collect" in cast.manager.sees(KITTY)
    assert "The kitty has $10 less until you collect" in night.page()
    night.page().press("Collect")
    assert balances(cast) == {"USD": 3500 - 500}


def test_a_prize_that_was_handed_over_and_is_tied_again_counts_once(cast):
    night = PaperNight(cast, 7, PrizeList((Prize(Category.MOST_WINS, 1000),), 500))
    night.page().press("Hand over")
    reopen_night(night.night, by=night.user)
    night.key_in(7, bo=Card(4, 2))
    assert (night.award()["status"], balances(cast)) == ("tied", {"USD": 3500 - 1000})
