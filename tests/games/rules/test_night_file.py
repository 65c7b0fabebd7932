"""Tests reading, writing and replaying night files."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.errors import RuleError
from games.rules.nightfile import NightFile, read_night, write_night
from games.rules.replay import replay

WORKED = sorted((Path(__file__).parent / "worked_nights").rglob("*.json"))
SEATS = [["Ana", "Bo", "Cy", "Di"]]
BUNCO = {"type": "tally", "table": 1, "score": "bunco", "seat": 2}
RESULT = {"type": "result", "table": 1, "winner": 1}
TRAVELER = {"name": "Traveler", "dice": [2, 2, 2]}


def night(*log, rules=None, rounds=1, **round_fields):
    round_ = {"seats": SEATS, "log": list(log), **round_fields}
    return {"format": 1, "rules": {"preset": "bar", **(rules or {})}, "rounds": [round_] * rounds}


def second(*log, **rules):
    return night(*log, rules=rules) | {"format": 2}


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_worked_night(path):
    case = json.loads(path.read_bytes())
    if "expected" in case:
        assert replay(read_night(case)) == case["expected"]
        assert read_night(write_night(read_night(case))) == read_night(case)
    else:
        with pytest.raises(RuleError) as refusal:
            replay(read_night(case))
        assert {place: getattr(refusal.value, place) for place in case["refused"]} == case[
            "refused"
        ]


def test_a_result_with_no_scores_adds_no_points():
    scored = replay(read_night(night(RESULT)))
    assert scored["rounds"][0]["tables"] == [{"score": None, "winner": 1, "next": [1, 1]}]
    assert scored["cards"]["Ana"]["points"] == 0


def test_a_whole_number_may_be_written_with_a_point():
    assert read_night({**night({**BUNCO, "seat": 2.0}), "format": 1.0}) == read_night(night(BUNCO))


def test_the_host_can_name_who_holds_the_prop():
    assert replay(read_night(night(BUNCO, last_bunco="Cy")))["leaders"]["last_bunco"] == ["Cy"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "A night file must be an object"),
        ({**night(), "format": 3}, "format 1 or 2, not 3"),
        (night(rules={"pair_points": 5}), "the setting pair_points needs format 2"),
        (second(named_rolls=[TRAVELER, TRAVELER]), "Two rolls have the name"),
        (second(named_rolls=[TRAVELER, {**TRAVELER, "name": "B"}]), "the same dice"),
        (second(named_rolls=[{**TRAVELER, "name": "triples"}]), "already means something else"),
        (second(named_rolls=[{**TRAVELER, "name": " "}]), "name takes one line"),
        (second(named_rolls=[TRAVELER] * 5), "must list 0-4 items"),
        (second({**BUNCO, "grabbed": [0, 0]}), "does not grab the dice"),
        (second({**RESULT, "grabbed": [1, 0]}, grab_points=2), "only after a bunco"),
        (second({**RESULT, "named": {"Box": [1, 0, 0, 0]}}), 'no roll that is called "Box"'),
        (second() | {"prizes": [{"category": "last", "of": "wins"}]}, "of must be one of"),
        ({**night(), "rules": {}}, "preset is missing"),
        (night(rules={"sets": 13}), "sets takes a whole number from 1 to 12, not 13"),
        (night(rules={"goal": True}), "goal takes a whole number"),
        (night(rules={"wipeout": "yes"}), "wipeout must be true or false"),
        (night(rules={"targets": []}), "targets must list 1-12 items, not 0"),
        (night(rules={"bell": "loud"}), "bell must be one of head, any, host"),
        (night(BUNCO, rounds=7), "round 7: These house rules end the night after round 6"),
        (night(BUNCO, last_bunco="Zed"), 'round 1: last_bunco names "Zed"'),
        (night({**BUNCO, "table": 2}), "round 1: There is no table 2"),
        (night({**BUNCO, "team": 1}), "round 1, table 1: Seat 2 plays for team 2"),
        (night({"type": "confirm", "table": 1}), "type must be one of"),
        (night({**RESULT, "bunco": [1, 0, 0, 0]}), "Did you mean buncos"),
        (night(BUNCO, RESULT), "table 1: The host's result must be the table's only entry"),
        (night(seats=[["Ana", "Bo", "Cy"]]), "table 1: seats must list 4 items, not 3"),
        (night(seats=[["A\nB", "A\nB", "C", "D"]]), r'"A\\nB" is seated twice'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, reason):
    with pytest.raises(RuleError, match=reason):
        replay(read_night(data))


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 8) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


@settings(max_examples=200)
@given(
    st.sampled_from(["roll", "tally", "totals", "result", "roll_off"]),
    st.dictionaries(st.sampled_from(["dice", "score", "team", "seat", "winner", "buncos"]), junk)
    | st.dictionaries(st.sampled_from(["grabbed", "named", "name"]), junk).map(
        lambda more: {"dice": [1, 1, 1], "score": "named", "seat": 1, "winner": 1} | more
    ),
)
def test_junk_in_an_entry_is_scored_or_refused_but_never_a_crash(type_, fields):
    with suppress(RuleError):
        assert "cards" in replay(read_night(second({"type": type_, "table": 1, **fields})))


def test_format_1_still_ignores_the_fields_that_it_never_had():
    totals = {"type": "totals", "table": 1, "score": [21, 3]}
    newer = {"wipeouts": [1, 0, 0, 0], "named": "junk", "grabbed": 9, "wipeout": 1}
    assert read_night(night(totals | newer) | {"prizes": "junk"}) == read_night(night(totals))


@pytest.mark.parametrize(
    ("data", "format_"),
    [
        (second(BUNCO, pair_points=2), 1),
        (second({**RESULT, "wipeouts": [1, 0, 0, 0]}), 1),
        (second({"type": "totals", "table": 1, "score": [2, 1], "wipeouts": [1, 0, 0, 0]}), 2),
        (second(BUNCO, move_every=2), 2),
    ],
)
def test_a_night_is_written_in_format_1_whenever_it_fits(data, format_):
    read = read_night(data)
    assert write_night(NightFile(read.preset, read.rules, read.rounds))["format"] == format_


def test_the_host_can_name_who_holds_any_prop():
    data = second(BUNCO, named_rolls=[TRAVELER])
    data["rounds"][0] |= {"last": {"Traveler": "Di"}, "last_bunco": "Cy"}
    kinds = [("last", "Traveler"), ("last", "buncos"), ("first", "buncos")]
    data["prizes"] = [{"category": category, "of": of} for category, of in kinds]
    assert replay(read_night(write_night(read_night(data))))["prizes"] == [["Di"], ["Cy"], ["Bo"]]
