"""Tests adding, moving and removing prizes and rolls with no scripts, and what the lines say."""

import pytest

from games.houses.limits import MAX_PRIZES
from games.nights.house import House
from games.nights.models import EventRules, SavedRules
from tests.games.houses.editing import EDITOR, as_shown, save
from tests.games.houses.ten_houses import Hostess


@pytest.fixture
def her(cast):
    return Hostess(cast.manager, cast.event())


def test_lines_are_added_moved_and_removed_with_one_save(her):
    her.add_prize("The host’s choice", "$10 and a hat", {"Your own name for it": "Best costume"})
    her.press("Move up", 2).press("Move up", 0).press("Move down", 0).press("Move down", 2)
    her.press("Remove this prize", 1).press("Add a prize")
    assert "Best costume: $10 in cash, and the gift “a hat”" in her.page
    assert "Nothing was saved" not in her.page
    assert not EventRules.objects.exists()
    first, second = her.save().prizes.prizes
    assert (first.title, first.amount, first.gift) == ("Best costume", 1000, "a hat")
    assert second.category == "most_wins"


def test_a_prize_follows_its_roll_to_a_new_name_and_is_never_dropped_with_it(her):
    her.name_a_roll("Run", "123").name_a_roll("Bag", "444").add_prize("Most Bags")
    her.press("Remove this roll", 0).typed["roll-2-name"] = "Crate"
    assert her.save().prizes.prizes[2].of == "Crate"
    again = Hostess(her.person, her.event).press("Remove this roll").press("Use these rules")
    assert "Its roll was removed" in again.page
    assert again.press("Remove this prize", 2).save().rules.named_rolls == ()


def test_two_rolls_cannot_have_the_same_dice(her):
    her.name_a_roll("Run", "123").name_a_roll("Steps", "321").press("Use these rules")
    assert "has the same dice as another named roll" in her.page


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Most buncos: 30% of what the fixed amounts leave, which is $11.40"),
        ({}, "12 players put in $48, and the prizes come to $38.50. $9.50 stays in the kitty."),
        ({"players": 2}, "The pot is $2 short."),
        ({"prize__1__worth": "55%"}, "Of that, $10 comes from outside the pot."),
        ({"prize__1__worth": "55%", "amounts_from_pot": "on"}, "come to $48. Nothing is left."),
        ({"prize__0__min_players": 16}, "30% of what the fixed amounts leave, which is $14.40"),
        ({"prize__0__worth": "€10"}, "Most wins: 20% of the pot, which is $9.60"),
        ({"prize__0__category": "most:wipeouts"}, "Turn on wipeouts"),
        ({"stake": ""}, "Say what each player puts into the pot."),
        ({"goal": ""}, "Last bunco: $10 in cash"),
        ({"bunco_word": "Bunko"}, "Most Bunkos"),
    ],
)
def test_the_lines_follow_what_she_types(cast, changes, words):
    path, changes = (
        EDITOR + "kitty",
        {key.replace("__", "-"): each for key, each in changes.items()},
    )
    fields = as_shown(cast.manager, path) | changes | {"preview": "sheet"}
    assert words in cast.manager.browser.post(path, fields, headers={"HX-Request": "true"}).text


def test_the_head_count_is_those_playing_or_booked_or_else_the_seats(cast):
    events = [cast.night(6).event, cast.event(seats=20, booked=5), cast.event(seats=20, booked=1)]
    shown = [as_shown(cast.manager, f"/manage/e/{each.pk}/rules/")["players"] for each in events]
    assert shown == [6, 5, 20]


def test_fifty_prizes_are_saved_and_one_more_is_refused(cast):
    lines = {f"prize__{at}__category": "draw" for at in range(MAX_PRIZES + 1)}
    page = save(cast, EDITOR + "bar", name="Ours", **lines)
    assert page.count("up to 50 prizes") == 2
    assert not SavedRules.objects.exists()
    lines.popitem()
    save(cast, EDITOR + "bar", name="Ours", **lines)
    assert len(House.stored(SavedRules.objects.get()).prizes.prizes) == MAX_PRIZES
