"""Test each scheme against one small season, worked out by hand.

         Jan 5      Jan 12     Jan 19     (wins-losses buncos)
    Ana  5-1 0      2-4 2      4-2 0      11 wins, 2 buncos
    Bo   4-2 1      4-2 1      3-3 0      11 wins, 2 buncos
    Cy   1-5 3      6-0 0      -           7 wins, 3 buncos
    Di   -          -          4-2 0       4 wins

The placings are Ana, Bo, Cy; then Cy, Bo, Ana; then Ana and Di equal first, and Bo third.
"""

import pytest

from tests.league.scenes import Season, play


@pytest.fixture
def season(cast):
    season = Season(cast)
    play(cast, "01-05", "Ana 5-1, Bo 4-2 1, Cy 1-5 3")
    play(cast, "01-12", "Ana 2-4 2, Bo 4-2 1, Cy 6-0")
    play(cast, "01-19", "Ana 4-2, Bo 3-3, Di 4-2")
    return season


SCHEMES = [
    ({}, "1 Ana 11, 1 Bo 11, 3 Cy 7, 4 Di 4"),
    ({"per_win": 0, "per_bunco": 1}, "1 Cy 3, 2 Ana 2, 2 Bo 2, 4 Di 0"),
    ({"per_win": 0, "per_night": 1}, "1 Ana 3, 1 Bo 3, 3 Cy 2, 4 Di 1"),
    # Ana 10+0+10, Bo 6+6+0, Cy 0+10, Di 10.
    ({"per_win": 0, "placing": [10, 6]}, "1 Ana 20, 2 Bo 12, 3 Cy 10, 3 Di 10"),
    # Ana 11+10+6+(3+1+3), Bo 11+10+6+(2+2+1), Cy 7+15+4+(1+3), Di 4+0+2+3.
    ({"per_bunco": 5, "per_night": 2, "placing": [3, 2, 1]}, "1 Ana 34, 2 Bo 32, 3 Cy 30, 4 Di 9"),
    # Ana 5+4, Bo 4+4, Cy 6+1.
    ({"best": 2}, "1 Ana 9, 2 Bo 8, 3 Cy 7, 4 Di 4"),
    ({"best": 1, "minimum": 3}, "1 Ana 5, 2 Bo 4, - Cy 6, - Di 4"),
    # They are level on buncos and on losses. Ana's best night is 5, and Bo's 4.
    ({"tie_breaks": ["most_buncos", "fewest_losses"]}, "1 Ana 11, 1 Bo 11, 3 Cy 7, 4 Di 4"),
    ({"tie_breaks": ["most_buncos", "best_night"]}, "1 Ana 11, 2 Bo 11, 3 Cy 7, 4 Di 4"),
    # Cy and Di have 10 each. She has more wins and more nights, and Di fewer losses.
    (
        {"per_win": 0, "placing": [10], "tie_breaks": ["most_wins", "fewest_losses"]},
        "1 Ana 20, 2 Cy 10, 3 Di 10, 4 Bo 0",
    ),
    (
        {"per_win": 0, "placing": [10], "tie_breaks": ["fewest_losses", "most_nights"]},
        "1 Ana 20, 2 Di 10, 3 Cy 10, 4 Bo 0",
    ),
]


def test_each_scheme(season):
    usual = season.admin.get(season.path).json()["scheme"]
    for scheme, table in SCHEMES:
        season.patch(scheme={**usual, **scheme})
        assert season.table() == table, scheme


def test_an_adjustment_is_outside_the_best_nights_has_its_reason_and_can_be_taken_back(
    cast, season
):
    season.patch(scheme={"best": 2})
    di = season.rows()[3]["player"]
    body = {
        "id": "0b0e6c52-7a51-4c0b-9d0e-3f2a1c5d7e91",
        "player": di,
        "points": 5,
        "reason": "Hosted",
    }
    made = [season.post("adjustments", **body) for _ in range(2)]
    assert season.table() == "1 Ana 9, 1 Di 9, 3 Bo 8, 4 Cy 7"
    assert "Hosted" in cast.nobody.sees(f"/seasons/{season.id}/{di}/")
    season.admin.api("DELETE", f"adjustments/{made[0]['id']}/")
    assert season.table().endswith("4 Di 4")


def test_movement_is_against_the_table_before_the_last_night(season):
    # Before it: Bo 8, then Ana and Cy 7 each.
    assert [(each["name"], each["movement"]) for each in season.rows()] == [
        ("Ana", 1),
        ("Bo", 0),
        ("Cy", -1),
        ("Di", None),
    ]


def test_the_race_and_the_nights_behind_a_figure_follow_the_best_nights(cast, season):
    season.patch(scheme={"best": 2})
    ana = season.rows()[0]["player"]
    race = cast.nobody.get(f"{season.path}race/").json()
    assert race["days"] == ["2026-01-05", "2026-01-12", "2026-01-19"]
    assert [each["points"] for each in race["leaders"]] == [
        [5, 7, 9],
        [4, 8, 8],
        [1, 7, 7],
        [0, 0, 4],
    ]
    lines = cast.nobody.get(f"{season.path}standings/{ana}/").json()["lines"]
    assert [(each["points"], each["place"], each["counts"]) for each in lines] == [
        (5, 1, True),
        (2, 3, False),
        (4, 1, True),
    ]


def test_a_preview_shows_the_change_and_saves_nothing(season):
    preview = season.post("preview", scheme={"per_win": 0, "per_bunco": 1})
    assert preview["rows"][0] == {
        "name": "Cy",
        "rank_before": 3,
        "rank": 1,
        "points_before": 7,
        "points": 3,
    }
    assert (preview["first_changes"], preview["warnings"]) == (True, [])
    assert season.table() == SCHEMES[0][1]


def test_nights_of_very_different_lengths_are_warned_of_unless_the_scheme_evens_them(cast, season):
    play(cast, "01-26", "Ana 10-8, Bo 8-10")
    assert "from 6 to 18 rounds" in season.post("preview")["warnings"][0]
    assert season.post("preview", scheme={"per_win": 0, "placing": [3, 2]})["warnings"] == []


def test_the_form_previews_and_saves_a_scheme(cast, season):
    fields = {
        "name": "2026",
        "starts_on": "2026-01-01",
        "ends_on": "2026-12-31",
        "placing": "10 6",
        "prize_first": "Cup",
    }
    assert "First place changes hands" in cast.manager.sends(
        f"{season.page}edit/", fields, preview=""
    )
    assert season.table() == SCHEMES[0][1]
    assert "Give points for at least one" in cast.manager.sends(
        f"{season.page}edit/", fields, placing=""
    )
    cast.manager.sends(f"{season.page}edit/", fields)
    assert season.table() == SCHEMES[3][1]


def test_a_season_of_chosen_events_counts_only_them_and_their_copies(cast):
    nights = [play(cast, day, "Ana 4-2, Bo 2-4") for day in ("02-02", "02-09", "02-16")]
    season = Season(cast, name="Cup", events=[str(nights[0].pk), str(nights[2].pk)])
    assert season.table() == "1 Ana 8, 2 Bo 4"
    copy = cast.manager.post(f"events/{nights[2].pk}/copy/").json()["id"]
    assert season.admin.get(season.path).json()["events"][-1] == copy
    theirs = cast.event(venue=cast.other_venue)
    assert list(season.patch(events=[str(theirs.pk)])["errors"]) == ["events"]
