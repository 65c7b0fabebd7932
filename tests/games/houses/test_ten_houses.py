"""Tests that ten real houses can be set up in the editor, or picked from its examples."""

import pytest

from games.nights.house import House
from games.nights.house.choices import example_choices
from games.rules.presets import write_rules
from tests.games.houses.editing import EDITOR, LIST, save
from tests.games.houses.ten_houses import TEN_HOUSES, set_up

SIXES = [6] * 6
GIFTS = [("most", "buncos", "", None), ("most", "wins", "", None)]


def rolls(name, *dice):
    return {"named_rolls": [{"name": name, "dice": list(dice), "unless_bunco": False}]}


# Its settings; each prize's kind, count, prop and money for twelve; and its kitty.
DESCRIBED = {
    "traveling_bag": (
        rolls("Traveler", 2, 2, 2),
        [
            ("most", "buncos", "", 2500),
            ("most", "wins", "", 2000),
            ("most", "losses", "", 1500),
            ("last", "Traveler", "Traveling bag", 1200),
        ],
        0,
    ),
    "kitty": (
        {},
        [
            ("last", "buncos", "", 1000),
            ("most", "buncos", "", 1140),
            ("most", "wins", "", 760),
            ("most", "points", "", 570),
            ("most", "losses", "", 380),
        ],
        950,
    ),
    "fuzzy_die": (
        {"wipeout": True, **rolls("1-2-3", 1, 2, 3)},
        [
            ("last", "wipeouts", "Fuzzy die", None),
            ("first", "buncos", "", None),
            ("last", "buncos", "", None),
            ("most", "1-2-3", "", None),
            ("even_record", "", "", None),
            *[("draw", "", "", None)] * 3,
        ],
        0,
    ),
    "head_pairs": ({"targets": SIXES, "head_keeps_partners": True}, GIFTS, 0),
    "sixes": ({"targets": SIXES, "pair_points": 5}, GIFTS, 0),
    "on_points": (
        {},
        [
            ("most", "points", "", 3000),
            ("most", "points", "", 1800),
            ("fewest", "points", "", 1200),
        ],
        0,
    ),
    "grab": ({"grab_points": 2}, GIFTS, 0),
    "box": (
        {"move_every": 3, **rolls("Box roll", 4, 4, 4)},
        [*GIFTS, ("last", "Box roll", "Box", None)],
        0,
    ),
    "white_elephant": (
        {"wipeout": True},
        [
            ("last", "minis", "White elephant", None),
            ("last", "buncos", "", None),
            ("most", "wipeouts", "", None),
        ],
        0,
    ),
    "timer": ({"bell": "host"}, GIFTS, 0),
}


@pytest.mark.parametrize("key", TEN_HOUSES)
def test_each_is_saved_as_described_and_matches_its_example(cast, key):
    house, (settings, prizes, kitty) = set_up(cast.manager, cast.event(), key), DESCRIBED[key]
    pot = house.prizes.pot(12, "seed")
    assert write_rules(house.preset, house.rules) == {"preset": "bar", **settings}
    paid = zip(house.prizes.prizes, pot.amounts, strict=True)
    assert [(each.kind, each.about, each.prop, amount) for each, amount in paid] == prizes
    assert (pot.kitty, pot.short, pot.outside) == (kitty, 0, 0)
    assert house.customs.round_seconds == (45 if key == "timer" else None)
    save(cast, f"/manage/e/{(other := cast.event()).pk}/rules/?from={key}")
    assert House.of(other) == house == example_choices("USD")[key].house


def test_the_editor_offers_them_and_the_event_form_does_not(cast):
    for path in (LIST, f"/manage/e/{cast.event().pk}/rules/"):
        page = cast.manager.sees(path)
        assert all(f'?from={key}"' in page for key in TEN_HOUSES)
    assert "Traveling bag" not in cast.manager.sees("/manage/v/tap-room/new-night/")
    assert "12 players put in $72" in cast.manager.sees(EDITOR + "traveling_bag")


def test_their_money_is_in_whole_units():
    assert example_choices("JPY")["traveling_bag"].house.prizes.stake == 6
