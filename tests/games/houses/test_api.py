"""Tests the API for a house's newer settings and prizes."""

import pytest

from tests.games.houses.editing import save

RULES = {"preset": "bar", "named_rolls": [{"name": "Traveler", "dice": [2, 2, 2]}]}
HOUSE = {
    "rules": RULES | {"pair_points": 5, "ring_direction": "up"},
    "customs": {"round_seconds": 15, "notes": ["Sixes are wild.", "No talking."]},
    "prizes": [
        {"category": "last", "of": "Traveler", "prop": "Bag", "by_round": True, "amount": 1250},
        {"category": "most", "of": "points", "place": 2, "share": 100, "gift": "10"},
        {"category": "order", "of": "head_rounds", "lowest_first": True},
        {"category": "chosen", "title": "Best costume", "min_players": 8, "gift": "$5 and tea"},
    ],
    "stake": 600,
    "amounts_from_pot": True,
}


@pytest.fixture
def event(cast):
    return cast.event()


def put(cast, event, body, route="house"):
    return cast.manager.api("PUT", f"events/{event.pk}/{route}/", body)


def test_all_that_it_takes_comes_back_and_passes_through_the_editor(cast, event):
    given = put(cast, event, HOUSE).json()
    assert HOUSE["customs"].items() <= given["customs"].items()
    assert given["amounts_from_pot"] is True
    for sent, got in zip(HOUSE["prizes"], given["prizes"], strict=True):
        assert sent.items() <= got.items()
    assert "are saved" in save(cast, f"/manage/e/{event.pk}/rules/")
    assert cast.host.get(f"events/{event.pk}/house/").json() == given
    assert put(cast, cast.event(), given).json() == given
    saved = cast.manager.post("venues/tap-room/houses/", given | {"name": "Ours"}).json()
    assert saved == given | {"name": "Ours", "id": saved["id"]}


@pytest.mark.parametrize(
    "prize",
    [
        {"category": "most"},
        {"category": "most", "of": "Stranger"},
        {"category": "first", "of": "wins"},
        {"category": "most_wins", "of": "points"},
        {"category": "most_wins", "place": 11},
        {"category": "draw", "place": 2},
        {"category": "most_wins", "prop": "Bag"},
        {"category": "most_wins", "empty_handed": True},
        {"category": "most_wins", "amount": 5, "share": 5},
        {"category": "order", "of": "wins", "amount": 5},
        {"category": "chosen", "title": "x" * 41},
    ],
)
def test_a_prize_that_makes_no_sense_is_refused(cast, event, prize):
    body = HOUSE | {"prizes": [prize], "name": "Ours"}
    for answer in (put(cast, event, body), cast.manager.post("venues/tap-room/houses/", body)):
        assert answer.status_code == 400
        assert all(name.startswith("prizes") for name in answer.json()["errors"])


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"prizes": [{"category": "draw"}] * 50}, 200),
        ({"prizes": [{"category": "draw"}] * 51}, 400),
        ({"customs": {"round_seconds": 14}}, 400),
        ({"customs": {"notes": ["Hush."] * 11}}, 400),
    ],
)
def test_its_limits(cast, event, change, status):
    assert put(cast, event, HOUSE | change).status_code == status


def test_rules_alone_cannot_take_a_roll_from_its_prize(cast, event):
    given = put(cast, event, HOUSE).json()
    answer = put(cast, event, {"preset": "bar"}, "rules")
    assert (answer.status_code, answer.json()["code"]) == (409, "prize_needs_roll")
    assert cast.manager.get(f"events/{event.pk}/house/").json() == given
    assert put(cast, event, RULES, "rules").status_code == 200
    assert put(cast, event, {"preset": "tiara"}, "rules").status_code == 200  # With its prizes.
