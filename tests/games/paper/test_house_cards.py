"""Tests the boxes that a house's own counts get on paper, and keying them in."""

from dataclasses import replace

import pytest

from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import prepare_night
from games.nights.house import House
from games.paper.boxes import field_name
from games.prizes.ceremony.progress import note_screen_is_open
from games.rules.prizes import Category, Prize, PrizeList, TieBreak
from tests.games.paper_night import PaperNight

PRIZES = (
    Prize(Category.MOST, of="Traveler", tie=TieBreak.COUNT_BACK),
    Prize(Category.MOST, of="head_rounds"),
    Prize(Category.FIRST, of="buncos"),
    Prize(Category.LAST, of="wipeouts", prop="Fuzzy die"),
)
TRAVELER = field_name("Traveler")


def house_night(cast):
    night = PaperNight(cast, 0)
    house = House.of(night.event)
    named = [{"name": "Traveler", "dice": [1, 2, 3]}]
    rules = house.rules.changed({"wipeout": True, "named_rolls": named})
    customs = replace(house.customs, bunco_word="Bunko")
    choose_rules(
        night.event, replace(house, rules=rules, customs=customs, prizes=PrizeList(PRIZES))
    )
    return night


@pytest.fixture
def night(cast):
    night = house_night(cast)
    ana, bo = night.ana.pk, night.bo.pk
    typed = {f"{name}-{who.pk}": 3 for name in ("wins", "losses") for who in night.players[:4]}
    typed |= {f"{TRAVELER}-{ana}": 2, f"head_rounds-{bo}": 5, f"wipeouts-{ana}": 1}
    night.page("paper/cards/").press("Save", typed | {"first_buncos": bo, "last_wipeouts": ana})
    run_due()
    return night


def winners(night):
    listed = night.cast.host.get(f"events/{night.event.pk}/awards/").json()["results"]
    return [(*each["players"], *["flagged"] * each["flagged"]) for each in listed]


def anas(night):
    cards = night.cast.host.get(f"events/{night.event.pk}/night/cards/").json()["results"]
    card = next(each for each in cards if each["name"] == "Ana Reyes")
    return card["wipeouts"], card["head_rounds"], card["named"]


def test_paper_has_a_box_for_each_count_that_is_needed(cast):
    night = house_night(cast)
    for path in ("print/scorecards/", "paper/cards/"):
        page = night.page(path)
        for heading in ("Bunkos", "Wipeouts", "Points", "Head table", "Travelers"):
            assert f">{heading}<" in page
    assert "Who held the fuzzy die at the end?" in page
    assert "Bunkos, minis, wipeouts and Travelers, by name" in night.page("print/tally-pads/")


def test_keyed_in_counts_firsts_and_lasts_win_prizes(night):
    assert winners(night) == [("Ana Reyes",), ("Bo Okafor",), ("Bo Okafor",), ("Ana Reyes",)]


def test_she_is_asked_about_a_holder_whose_card_lacks_the_roll(night):
    said = night.page("paper/cards/").press("Save", {"last_wipeouts": night.bo.pk})
    assert "You chose Bo Okafor, but her card has no wipeouts." in said
    assert winners(night)[-1] == ("Ana Reyes",)


def test_with_a_screen_open_the_holders_are_known_before_the_prizes_are_given(cast):
    night = house_night(cast)
    note_screen_is_open(prepare_night(night.event))
    typed = {f"{name}-{who.pk}": 3 for name in ("wins", "losses") for who in night.players[:4]}
    typed |= {f"wipeouts-{night.ana.pk}": 1, "last_wipeouts": night.bo.pk, "anyway": ""}
    assert "Show the first prize" in night.page("paper/cards/").press("Save", typed)
    assert winners(night)[-1] == ("Bo Okafor",)


def test_a_stale_page_loses_no_correction_and_a_holder_can_be_cleared(night):
    stale = night.page("paper/cards/")
    ana = night.night.entrants.get(player=night.ana).pk
    said = night.page("night/cards/").press("Save", {f"{TRAVELER}-{ana}": 4})
    assert "Bunkos: 0, minis: 0, points: 0, wipeouts: 1, Traveler: 4" in said
    stale.press("Save", {"first_buncos": ""})
    assert anas(night) == (1, 0, {"Traveler": 4})
    assert winners(night)[2] == ("Bo Okafor", "flagged")
    assert "Named nobody as having the first Bunko." in night.log()
    night.page("paper/cards/").press("Save", {f"{TRAVELER}-{night.ana.pk}": ""})
    assert anas(night) == (1, 0, {"Traveler": 0})


def test_a_holder_needs_a_card_and_unlikely_extras_are_asked_about(night):
    page = night.page("paper/cards/")
    assert "She has no card" in page.press("Save", {"last_wipeouts": night.players[7].pk})
    assert "7 rounds at the head table in 6" in page.press(
        "Save", {f"head_rounds-{night.bo.pk}": 7}
    )


def test_the_api_keeps_what_it_is_not_sent(cast, night):
    path = f"events/{night.event.pk}/night/cards/"
    cards = [{"player": str(who.pk), "wins": 3, "losses": 3} for who in night.players[:4]]
    assert cast.host.api("PUT", path, {"cards": cards}).status_code == 200
    cast.host.api("PATCH", f"{path}{night.ana.pk}/", {"head_rounds": 2})
    run_due()
    assert anas(night) == (1, 2, {"Traveler": 2})
    assert winners(night)[2:] == [("Bo Okafor",), ("Ana Reyes",)]
    cast.host.api("PUT", path, {"cards": cards, "last": {"wipeouts": str(night.bo.pk)}})
    run_due()
    assert winners(night)[3] == ("Ana Reyes", "flagged")
    for wrong in ({"named": {"wins": 1}}, {"named": {"Traveler": -1}}):
        assert cast.host.api("PATCH", f"{path}{night.ana.pk}/", wrong).status_code == 400


def test_a_tables_result_carries_its_named_rolls(cast):
    game = cast.night(named_rolls=[{"name": "Traveler", "dice": [1, 2, 3]}]).play_round().finish()
    path, named = f"{game.path}rounds/1/tables/2/", {"Traveler": [0, 2, 0, 0]}
    assert cast.host.api("PUT", path, {"winner": 2, "named": named}).json()["named"] == named
    assert cast.host.api("PUT", path, {"winner": 2, "named": {"X": [1] * 4}}).status_code >= 400


def test_with_no_holder_named_the_cards_say_who_it_can_have_been(cast):
    night = house_night(cast)
    ana, bo = night.ana.pk, night.bo.pk
    typed = {f"{name}-{who.pk}": 3 for name in ("wins", "losses") for who in night.players[:4]}
    typed |= {f"wipeouts-{ana}": 1, f"buncos-{ana}": 1, f"buncos-{bo}": 1}
    night.page("paper/cards/").press("Save", typed)
    run_due()
    assert winners(night)[2:] == [("Ana Reyes", "Bo Okafor"), ("Ana Reyes",)]
    page = night.page()
    assert "Who rolled the first one?" in page
    assert "For holding the fuzzy die" in page
    assert 'aria-label="Wipeouts, Head table, Travelers"' in page


@pytest.mark.parametrize("path", ["night/cards/", "paper/cards/"])
def test_a_named_holder_whose_card_loses_the_roll_is_flagged(night, path):
    ana, bo = (
        night.night.entrants.get(player=who).pk if path == "night/cards/" else who.pk
        for who in (night.ana, night.bo)
    )
    night.page(path).press("Save", {f"wipeouts-{ana}": 0, f"wipeouts-{bo}": 1})
    run_due()
    # Bo's card never had a bunco, so the host's word on the first one stands.
    assert winners(night)[2:] == [("Bo Okafor",), ("Ana Reyes", "flagged")]
    assert "They now name: Bo Okafor." in night.page()
