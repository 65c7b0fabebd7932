"""Tests that changing keyed-in cards changes only what was typed, and queries what is unlikely."""

import pytest

from games.rules.cards import Card
from tests.games.paper_night import PaperNight

CARDS, CORRECT = "paper/cards/", "night/cards/"
SAVE = "Save the cards"


def row(key, wins, losses, **more):
    return {
        f"{name}-{key}": each for name, each in {"wins": wins, "losses": losses, **more}.items()
    }


@pytest.fixture
def night(cast):
    night = PaperNight(cast, cards=0)
    night.key_in(7, bo=Card(2, 4, 1, minis=2, wipeouts=1, points=80))
    return night


def anas(night, figure):
    return f"{figure}-{night.night.entrants.get(player=night.ana).pk}"


def test_adding_a_card_keeps_every_other_figure_and_a_correction_made_since(night):
    stale = night.page(CARDS)
    night.page(CORRECT).press(SAVE, {anas(night, "buncos"): 2})
    page = stale.press(SAVE, row(night.players[7].pk, 3, 3))
    assert "1 added, 0 changed, 0 removed" in page
    assert "The prizes total $35, but the pot is $40." in page
    assert (night.card(night.ana), night.card(night.bo)) == (Card(4, 2, 2), Card(2, 4, 1, 2, 1, 80))


def test_a_card_that_was_added_since_is_not_removed(night):
    stale = night.page(CARDS)
    night.page(CARDS).press(SAVE, row("new0", 3, 3, name="Zed Young"))
    assert "0 added, 0 changed, 0 removed" in stale.press(SAVE)


@pytest.mark.parametrize("path", [CARDS, CORRECT])
def test_the_same_figure_changed_twice_is_refused_with_hers_kept(night, path):
    stale = night.page(path)
    night.page(CORRECT).press(SAVE, {anas(night, "buncos"): 2})
    name = f"buncos-{night.ana.pk}" if path == CARDS else anas(night, "buncos")
    refused = stale.press(SAVE, {name: 3})
    assert "someone changed “Ana Reyes: Buncos” to “2”" in refused
    assert night.card(night.ana).buncos == 2
    refused.press(SAVE)
    assert night.card(night.ana).buncos == 3


def test_a_night_of_points_alone_keeps_its_cards(cast):
    night = PaperNight(cast, cards=0)
    night.key_in(2, ana=Card(points=1250), bo=Card())
    night.page(CARDS).press(SAVE, {f"points-{night.players[2].pk}": 900})
    cards = [night.card(each) for each in night.players[:3]]
    assert cards == [Card(points=1250), Card(), Card(points=900)]


def test_removing_a_card_shows_the_pot_first(night):
    emptied = row(night.players[6].pk, "", "", buncos="", minis="", points="")
    asked = night.page(CARDS).press(SAVE, emptied)
    assert "The pot goes from $35 to $30." in asked
    assert night.card(night.players[6])
    asked.press("Yes, save")
    assert not night.card(night.players[6])


@pytest.mark.parametrize(
    ("figure", "doubt"), [("wins", "make 57 rounds"), ("buncos", "55 buncos in 6 rounds")]
)
def test_an_unlikely_figure_is_queried_on_the_page(night, figure, doubt):
    asked = night.page(CORRECT).press(SAVE, {anas(night, figure): 55})
    assert doubt in asked
    assert night.card(night.ana) == Card(4, 2)
    assert "Ana Reyes’s card is now" in asked.press("Save them as they are")
    assert getattr(night.card(night.ana), figure) == 55


def test_but_not_by_the_api(cast, night):
    path = f"events/{night.event.pk}/night/cards/{night.ana.pk}/"
    assert cast.host.api("PATCH", path, {"wins": 55}).json()["wins"] == 55


def test_a_typed_in_player_can_hold_the_prop(cast):
    night = PaperNight(cast, cards=0)
    page, typed = night.page(CARDS), row(night.ana.pk, 4, 2) | row("new1", 2, 4, name="Zed Young")
    assert '<option value="new1">' in page
    assert "She has no card." in page.press(SAVE, typed | {"holder": "new0"})
    page.press(SAVE, typed | {"holder": "new1"})
    assert night.night.prop_holder.name == "Zed Young"


@pytest.mark.parametrize(
    ("losses", "yes"), [(4, "Yes, end this night"), (3, "Save them as they are")]
)
def test_a_night_that_is_weeks_ahead_asks_first_and_only_once(cast, losses, yes):
    night = PaperNight(cast, cards=0, days=21)
    asked = night.page(CARDS).press(SAVE, row(night.ana.pk, 4, 2) | row(night.bo.pk, 2, losses))
    assert "days from now" in asked
    assert not night.card(night.ana)
    assert "the night has ended" in asked.press(yes)
