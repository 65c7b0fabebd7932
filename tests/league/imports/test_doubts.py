"""Test sheets of results that are easy to misread."""

from datetime import date

import pytest

from bookings.rosters.guessing import read_layout
from bookings.rosters.layout import Choices
from league.imports.nights import Answers
from league.imports.reading import RESULTS, read_results, results_sheets

DAY = "2026-01-13"
WEEKLY = {"day": date(2026, 1, 13), "every": "week", "figure": "wins"}


def reading_of(text, **choices):
    (sheet,) = results_sheets(text.replace("DAY", DAY).encode())
    return read_layout(sheet, RESULTS, Choices(**choices))


def read(text, choices=None, **answers):
    reading = reading_of(text, **choices or {})
    assert reading.question is None
    return read_results(reading.sheet, reading.layout, Answers(**answers), date(2026, 12, 25))


def figures(results, figure="wins"):
    return [
        {who.name: getattr(card, figure) for who, card in cards.items()}
        for cards in results.nights.values()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Hostess,Regular,Wins\nDAY,Pia Lund,Mae,12\nDAY,Pia Lund,Nan,6",
        "Date,Host name,Name,Wins\nDAY,Pia Lund,Mae,12\nDAY,Pia Lund,Nan,6",
        "Date,At,Gal,Wins\nDAY,Pia Lund,Mae,12\nDAY,Pia Lund,Nan,6",
        "Date,At,Gal,Wins\nDAY,Pia Lund,Mae,12\n,,Nan,6",
        "Date,Theme,Team,Lady,Wins\nDAY,Luau,Reds,Mae,12\nDAY,Luau,Blues,Nan,6",
        "Date,Club name,Player name,Wins\nDAY,Dice Divas,Mae,12\nDAY,Dice Divas,Nan,6",
        "Date,Name,$ Won,Wins\nDAY,Mae,25,12\nDAY,Nan,0,6",
        "Date,Name,Money won,Rounds won\nDAY,Mae,25,12\nDAY,Nan,0,6",
        "Date,Name,Won,Wins\nDAY,Mae,$25,12\nDAY,Nan,$5,6",
        "Date,Name,Total wins,Wins,Win streak\nDAY,Mae,40,12,3\nDAY,Nan,30,6,1",
        "Date,Name,Set 1 wins,Set 2 wins\nDAY,Mae,6,6\nDAY,Nan,2,4",
        "Date,Name,Set 1 wins,Set 2 wins,Total wins\nDAY,Mae,6,6,12\nDAY,Nan,2,4,6",
        "Date,Name,Game,Wins\nDAY,Mae,1,6\nDAY,Mae,2,6\nDAY,Nan,1,2\nDAY,Nan,2,4",
        "Date,Name,Wins\nDAY,Mae,12\nDAY,Pia,10.5\nDAY,Nan,6",
        "Date,Name,Wins\nDAY,Pia,10.5\nDAY,Mae,12\nDAY,Nan,6",
        "Date,Name,Wins\nDAY,Mae,12\nDAY,Nan,6\nDAY,Nan,6",
        "Date,Name,Wins,Losses\nDAY,Mae,12,6\nDAY,Pia,0,0\nDAY,Jo,0,\nDAY,Nan,6,12",
        "Week,Date,Name,Wins\n1,DAY,Mae,12\n1,DAY,Nan,6",
        "Name,DAY,2026-01-20\nMae,12-6,0-0\nNan,6-12,0-0\nPia,0-0,0-0",
        "Name,DAY\n,Wins\nMae,12\nNan,6",
        "Date played,Name,W-L-T\nDAY,Mae,12-5-1\nDAY,Nan,6-11-1",
        "Date,Name,L/W\nDAY,Mae,6/12\nDAY,Nan,12/6",
        "Date,Name,Wins\nDAY,Mae,12\nDAY,Pia,10-11\nDAY,Nan,6\nDAY,Attendance,3",
        "Date,Name,Raffle wins,Wins\nDAY,Mae,1,12\nDAY,Nan,0,6",
        "Date,Name,Rd,Wins\nDAY,Mae,1,6\n,,2,6\n,,Total,12\nDAY,Nan,1,6\nDAY,Nan,,6",
        "Date,Name,Record\nDAY,Mae,12-6\nDAY,Nan,6-12",
        "Date,Name,Wins\nDAY,Mae,12\nDAY,Nan,6\n,Name,Season wins\n,Jo,50",
    ],
)
def test_the_right_figures_are_read_with_no_question(text):
    results = read(text)
    assert (results.open, figures(results)) == ([], [{"Mae": 12, "Nan": 6}])


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Date,Name,Game 1,Game 2\nDAY,Mae,6,6\nDAY,Nan,2,4", {"figure": "wins"}),
        ("Name,Round 1,Round 2,Total\nMae,6,6,12\nNan,2,4,6", WEEKLY),
        ("Name,Game 1,Game 2\nMae,6,6\nNan,2,4", {**WEEKLY, "every": "night"}),
        ("Name,Week 1,Week 2\nMae,12,0\nNan,6,0", WEEKLY),
        ("Week,Name,Wins\n1,Mae,12\n1,Nan,6\n2,Mae,0\n2,Nan,0", WEEKLY),
        ("Date,Name,Wins\nDAY,Mae,6\nDAY,Mae,6\nDAY,Nan,2\nDAY,Nan,4", {"several": "add"}),
        ("Date,Name,Wins\nDAY,Mae,2\nDAY,Mae,12\nDAY,Nan,6", {"several": "last"}),
    ],
)
def test_what_a_sheet_does_not_say_is_asked(text, answers):
    assert (read(text).open != [], read(text).nights) == (True, {})
    assert figures(read(text, **answers)) == [{"Mae": 12, "Nan": 6}]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Date,Roller,Beside,Wins\nDAY,Mae,Sue,12\nDAY,Nan,Jo,6", {1: "name"}),
        ("Date,Name,Won,Wins\nDAY,Mae,25,12\nDAY,Nan,0,6", {2: "", 3: "wins"}),
    ],
)
def test_two_columns_that_could_be_meant_are_asked_about(text, answer):
    assert len(reading_of(text).question.ways) > 1
    assert figures(read(text, {"columns": answer})) == [{"Mae": 12, "Nan": 6}]


def test_round_sums_under_won_are_asked_about():
    assert reading_of("Date,Name,Won,Points\nDAY,Mae,25.00,180\nDAY,Nan,0.00,60").question


@pytest.mark.parametrize("nights", [("DAY", "2026-02-10"), ("Week 1", "Week 2")])
def test_each_block_under_its_own_date_is_a_night(nights):
    text = "{}\nName,Wins\nMae,12\n\n{}\nName,Wins\nMae,6".format(*nights)
    assert figures(read(text, **WEEKLY)) == [{"Mae": 12}, {"Mae": 6}]


def test_a_sheet_with_headings_is_not_turned_on_its_side():
    reading = reading_of("Date,Hostess,Winner,Wins\nDAY,Pia Lund,Mae,15\n2026-02-10,Ola,Nan,14")
    assert reading.sheet.rows[0].cells == ["Date", "Hostess", "Winner", "Wins"]


def test_a_decimal_skips_its_row_and_can_be_typed_again():
    text = "Date,Name,Points\nDAY,Mae,9\nDAY,Pia,10.5\nDAY,Nan,7"
    (skipped,) = read(text).skipped
    assert (skipped.row, skipped.why, skipped.column) == (3, "“10.5” is not a whole number", 2)
    assert figures(read(text, {"cells": {(3, 2): "11"}}), "points") == [
        {"Mae": 9, "Pia": 11, "Nan": 7}
    ]


def test_a_lone_zero_is_a_result_and_an_absence_can_be_taken():
    assert figures(read("Date,Name,Wins\nDAY,Mae,12\nDAY,Nan,0")) == [{"Mae": 12, "Nan": 0}]
    away = "Date,Name,Wins,Losses\nDAY,Mae,12,6\nDAY,Nan,0,0"
    assert figures(read(away, {"taken": frozenset({3})})) == [{"Mae": 12, "Nan": 0}]
    weeks = "Name,Week 1,Week 2\nMae,12,0\nNan,0,0"
    assert [(each.row, each.who) for each in read(weeks, **WEEKLY).skipped] == [(1, "Week 2")]
    assert figures(read(weeks, **WEEKLY)) == [{"Mae": 12, "Nan": 0}]
    assert len(read(weeks, {"taken": frozenset({1})}, **WEEKLY).nights) == 2


@pytest.mark.parametrize("text", ["DAY,Mae,10.5\nDAY,Nan,7", "Mae,12-6,9-9\nNan,6-12,9-9"])
def test_a_result_is_never_the_headings(text):
    assert (reading_of(text).layout.header, read(text).nights) == (0, {})


def test_a_first_night_at_the_end_of_time_skips_its_rows():
    results = read("Name,Week 1,Week 2\nMae,12,9", **{**WEEKLY, "day": date.max})
    assert (results.nights, len(results.skipped)) == ({}, 2)


def test_a_second_list_beside_the_first_is_not_lost_unsaid():
    results = read("Date,Name,Wins,Name\nDAY,Mae,12,Nan")
    assert [each.who for each in results.skipped] == ["Nan"]
