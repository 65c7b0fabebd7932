"""Tests the house rules editor."""

import re

import pytest

from games.nights.house import House
from games.nights.models import SavedRules
from games.rules.presets import PRESETS
from games.rules.prizes import Category, Prize, TieBreak
from tests.games.houses.editing import EDITOR, as_shown, save, send


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_passes_through_the_editor_unchanged(cast, preset):
    save(cast, EDITOR + preset, name="Ours")
    expected = House.from_preset(PRESETS[preset], "USD")
    assert House.stored(SavedRules.objects.get()).columns() == {
        **expected.columns(),
        "name": "Ours",
    }


def test_saved_rules_are_offered_for_a_new_night_and_write_its_sheet(cast):
    prize = {
        "prize__2__category": "most_points",
        "prize__2__kind": "amount",
        "prize__2__worth": "$12.50",
        "prize__2__tie": "split",
    }
    save(
        cast,
        EDITOR + "bar",
        name="Ours",
        goal=25,
        wipeout="on",
        targets="6-4",
        bunco_word="Yahoo",
        prop="Boa",
        **prize,
    )
    form = {
        "title": "A",
        "day": "2090-07-01",
        "time": "19:00",
        "seats": 8,
        "preset": SavedRules.objects.get().pk,
    }
    cast.manager.browser.post("/manage/v/tap-room/new-night/", form)
    event = cast.venue.events.get()
    assert House.of(event).prizes.prizes[2] == Prize(
        Category.MOST_POINTS, amount=1250, tie=TieBreak.SPLIT
    )
    for path in (f"/e/{event.pk}/", f"/e/{event.pk}/rules/"):
        page = cast.nobody.browser.get(path).text
        assert all(
            words in page
            for words in ("reaches 25", "6, 5, 4", "wipe out", "Yahoo!", "the boa", "$12.50")
        )
    cast.manager.browser.post(f"/manage/rules/{form['preset']}/delete/")
    assert (SavedRules.objects.count(), House.of(event).rules.goal) == (0, 25)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"targets": "1 2 7"}, "from 1 to 6"),
        ({"prize__0__worth": "50%"}, "can total 100% at most, not 110%"),
        ({"stake": ""}, "puts into the pot"),
        ({"prize__0__worth": "A hat", "prize__0__tie": "split"}, "A gift cannot be split"),
        ({"prize__0__kind": "amount", "prize__0__worth": "lots"}, "Enter a number"),
        ({"prize__4__worth": "A hat"}, "Choose what this prize is for"),
        ({"prize__4__title": "Booby prize"}, "Choose what this prize is for"),
        ({"prize__0__category": "most:3"}, "Its roll was removed"),
        ({"prize__0__category": "most:luck"}, "Choose what this prize is for"),
        ({"prize__0__category": "order:wins"}, "cannot pay money"),
        ({"prize__0__prop": "Boa"}, "Only a prize for the last of a roll can have a prop"),
        ({"roll__1__name": "Run"}, "Give three dice"),
        ({"roll__1__dice": "123"}, "Give this roll a name"),
        ({"roll__1__name": "wins", "roll__1__dice": "123"}, "already means something else"),
        ({"round_seconds": 14}, "greater than or equal to 15"),
        ({"notes": "Shout.\n" * 11}, "up to 10 lines"),
        ({"name": ""}, "This field is required"),
    ],
)
def test_a_problem_is_named_and_what_was_typed_is_kept(cast, change, reason):
    page = save(cast, EDITOR + "bunny", **{"name": "Ours", "mini_word": "Kept", **change})
    assert reason in page
    assert 'value="Kept"' in page
    assert not SavedRules.objects.exists()


def test_once_play_has_begun_words_and_prizes_change_but_scoring_does_not(cast):
    game = cast.night().play_round()
    save(
        cast,
        f"/manage/e/{game.id}/rules/",
        goal=50,
        sets=2,
        mini_word="Baby",
        prize__0__worth="Wine",
    )
    house = House.of(game.event)
    assert (house.rules.goal, house.rules.sets, house.customs.mini_word) == (21, 2, "Baby")
    assert game.finish().night.awards.first().gift == "Wine"


def test_a_preview_forecasts_and_saves_nothing(cast):
    page = save(cast, EDITOR + "bar", preview="")
    assert re.search(
        r"About 2[05] min of play.*Most wins is tied about \d nights in 10", page, re.S
    )
    assert not SavedRules.objects.exists()


def test_the_tiaras_threshold_for_sitting_out_is_shown_and_can_change(cast):
    assert as_shown(cast.manager, EDITOR + "tiara")["sit_out_beyond"] == 12
    assert "With more than 12 players" in save(cast, EDITOR + "tiara", preview="")
    assert "multiple of" in save(cast, EDITOR + "tiara", name="Ours", sit_out_beyond=10)
    save(cast, EDITOR + "tiara", name="Ours", sit_out_beyond=8)
    assert House.stored(SavedRules.objects.get()).customs.odd_numbers(10) == "sit_out"


def test_the_forecast_goes_by_the_timer_and_her_own_prizes(cast):
    page = save(cast, EDITOR + "timer", preview="", prize__0__category="fewest:wins")
    assert re.search(r"About 10 min of play.*Fewest wins is tied about", page, re.S)


def test_a_fold_says_what_is_unusual_in_it_and_opens_for_an_error(cast):
    folds = cast.manager.browser.get(EDITOR + "sixes").context["form"].folds()
    assert [each.unusual for each in folds if each.unusual] == [
        "Points for two of the round’s number: 5"
    ]
    page = send(cast, EDITOR + "bar", as_shown(cast.manager, EDITOR + "bar"), move_every=13)
    opened = [each.title for each in page.context["form"].folds() if each.starts_open]
    assert opened == ["Moving and empty seats"]


def test_a_post_that_lacks_the_newer_fields_keeps_their_values(cast):
    path = EDITOR + "traveling_bag"
    newer = ("roll-", "pair_", "grab_", "move_", "ring_", "wipeout_", "notes", "prize-3")
    fields = {
        name: value
        for name, value in as_shown(cast.manager, path).items()
        if not name.startswith(newer)
    }
    old = {"prize__0__category": "draw_among_the_rest", "prize__0__kind": "share"}
    blank = {"prize__3__category": "", "prize__3__kind": "gift", "prize__3__tie": "roll_off"}
    send(cast, path, fields, name="Ours", prize__0__worth="40", **old, **blank)
    house = House.stored(SavedRules.objects.get())
    assert house.prizes.prizes[0] == Prize(Category.DRAW, share=40, empty_handed=True)
    assert (len(house.prizes.prizes), house.rules.named_roll("Traveler").dice) == (3, (2, 2, 2))


def test_a_new_timer_reaches_a_night_in_play(cast):
    game = cast.night()
    save(cast, f"/manage/e/{game.id}/rules/", round_seconds=15)
    assert game.night.round_seconds == 15
    save(cast, f"/manage/e/{game.id}/rules/", round_seconds="")
    assert game.night.round_seconds is None
