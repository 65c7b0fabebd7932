"""Tests reading, writing and replaying night files."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.errors import RuleError
from games.rules.nightfile import read_night, write_night
from games.rules.replay import replay

WORKED = sorted((Path(__file__).parent / "worked_nights").glob("*.json"))
SEATS = [["Ana", "Bo", "Cy", "Di"]]
BUNCO = {"type": "tally", "table": 1, "score": "bunco", "seat": 2}
RESULT = {"type": "result", "table": 1, "winner": 1}


def night(*log, rules=None, rounds=1, **round_fields):
    round_ = {"seats": SEATS, "log": list(log), **round_fields}
    return {"format": 1, "rules": {"preset": "bar", **(rules or {})}, "rounds": [round_] * rounds}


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
        ({**night(), "format": 2}, "format 1, not 2"),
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
    st.dictionaries(st.sampled_from(["dice", "score", "team", "seat", "winner", "buncos"]), junk),
)
def test_junk_in_an_entry_is_scored_or_refused_but_never_a_crash(type_, fields):
    with suppress(RuleError):
        assert "cards" in replay(read_night(night({"type": type_, "table": 1, **fields})))
