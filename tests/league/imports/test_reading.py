from datetime import date

import pytest

from league.imports.dates import read_dates
from league.imports.nights import Answers
from league.imports.reading import guess_layout, read_results, results_sheets
from tests.bookings.rosters.workbooks import xlsx

TODAY = date(2026, 12, 25)
FULL = {"01-13": "Ana Ruiz 12-6 2, Bo 6-12 0", "02-10": "Ana Ruiz 9-9 1"}
ONLY_WINS = {"01-13": "Ana Ruiz 12-0 0, Bo 6-0 0", "02-10": "Ana Ruiz 9-0 0"}


def read(content, **answers):
    (sheet,) = results_sheets(content if isinstance(content, bytes) else content.encode())
    return read_results(sheet, guess_layout(sheet), Answers(**answers), TODAY)


def nights(results):
    return {
        f"{day:%m-%d}": ", ".join(
            f"{who.name} {card.wins}-{card.losses} {card.buncos}" for who, card in cards.items()
        )
        for day, cards in results.nights.items()
    }


@pytest.mark.parametrize(
    "content",
    [
        "Date,Name,Wins,Losses,Buncos\n2026-01-13,Ana Ruiz,12,6,2\n2026-01-13,Bo,6,12,0\n"
        "2026-02-10,ana ruiz,9,9,1",
        "Dice Divas 2026\n\nPlayer;Night;W;L;B\nAna Ruiz;1/13/26;12;6;2\n"
        "Ana Ruiz;2/10/26;9;9;1\nBo;1/13/26;6;12;",
        "Date,First,Last,Won,Lost,Bunkos\n13.01.2026,Ana,Ruiz,12,6,2\n,Bo,,6,12,0\n"
        "10.02.2026,Ana,Ruiz,9,9,1",
        'Name,Wins,Losses,Buncos\n"January 13th, 2026"\nAna Ruiz,12,6,2\nBo,6,12,0\n'
        "Total,18,18,2\n10 Feb 2026\nAna Ruiz,9,9,1",
        "Name,13-Jan-26,,,10-Feb-26,,,Total\n,W,L,B,W,L,B,W\nAna Ruiz,12,6,2,9,9,1,21\n"
        "Bo,6,12,0,,,,6",
        "Name,1/13/26 wins,1/13/26 losses,1/13/26 buncos,2/10/26 wins,2/10/26 losses,"
        "2/10/26 buncos,"
        "Total wins\n"
        "Ana Ruiz,12,6,2,9,9,1,21\nBo,6,12,0,-,-,-,6",
        xlsx(
            [
                ["Name", "Date", "Wins", "Losses", "Buncos"],
                ["Ana Ruiz", date(2026, 1, 13), 12, 6, 2],
                ["Bo", 46035, 6, 12, 0],
                ["Ana Ruiz", date(2026, 2, 10), 9, 9, 1],
            ]
        ),
    ],
    ids=range(7),
)
def test_both_shapes_as_clubs_keep_them(content):
    assert nights(read(content)) == FULL


def test_a_lone_number_under_a_date_is_asked_about_but_a_record_is_not():
    sheet = ",Tue 13 Jan 2026,Tue 10 Feb 2026,Total,Average\nAna Ruiz,12,9,21,10.5\nBo,6,absent,6,6"
    assert read(sheet).open == ["figure"]
    assert nights(read(sheet, figure="wins")) == ONLY_WINS
    assert nights(read("Name,2026-01-13\nAna Ruiz,12-6")) == {"01-13": "Ana Ruiz 12-6 0"}


@pytest.mark.parametrize(
    ("content", "answers"),
    [
        (
            'Name,Jan 13,Feb 10\nBo*,6W 12L,\n"Ruiz, Ana (sub)",12-6-2,9/9/1\nGhost,9-9,9-9',
            {"since": date(2026, 1, 1)},
        ),
        ("Date,Bo,Ana Ruiz\n2026-01-13,6-12,12-6-2\n2026-02-10,,9-9-1", {}),
        (
            "Name,Week 1,Week 3\nBo,6-12,\nAna Ruiz,12-6-2,9-9-1",
            {"day": date(2026, 1, 13), "every": "fortnight"},
        ),
        ("Name,46035,46063\nBo,6-12,\nAna Ruiz,12-6-2,9-9-1", {}),
    ],
)
def test_less_tidy_sheets(content, answers):
    assert nights(read(content, **answers)) == {**FULL, "01-13": "Bo 6-12 0, Ana Ruiz 12-6 2"}


def test_a_sheet_with_no_year_begins_in_its_first_columns_month():
    assert read("Name,Jan 13,Feb 10\nAna,,9-9\nBo,12-6,9-9").dates.first_month == 1


def test_one_nights_sheet_is_asked_for_its_date():
    assert read("Name,Wins\nAna,3").open == ["day"]
    assert nights(read("Name,Wins\nAna,3", day=date(2026, 3, 1))) == {"03-01": "Ana 3-0 0"}


@pytest.mark.parametrize(
    ("texts", "answers", "expected"),
    [
        (["1/4/26", "2/1/26"], {}, ["month_first", "day_first"]),
        (["1/4/26", "2/1/26"], {"order": "day_first"}, "2026-04-01 2026-01-02"),
        (["1/4/26", "1/13/26"], {}, "2026-01-04 2026-01-13"),
        (["1/4/26", "13/4/26"], {}, "2026-04-01 2026-04-13"),
        (["13/1/26", "1/13/26"], {}, ["month_first", "day_first"]),
        (["3/3/26", "4/4/26"], {}, "2026-03-03 2026-04-04"),
        (["Jan-26", "Feb-26"], {}, ["month_first", "month_and_year"]),
        (["Jan-26", "Feb-26"], {"order": "month_and_year"}, "2026-01-01 2026-02-01"),
        (["Nov 4", "Jan 6"], {}, []),
        (["Nov 4", "Jan 6"], {"since": date(2025, 11, 1)}, "2025-11-04 2026-01-06"),
        (
            ["Sept", "März", "2026-01-13 19:00:00"],
            {"since": date(2025, 9, 1)},
            "2025-09-01 2026-03-01 2026-01-13",
        ),
    ],
)
def test_a_date_that_could_be_read_two_ways_is_asked_about(texts, answers, expected):
    dates = read_dates(texts, TODAY, **answers)
    assert (
        " ".join(map(str, dates.days.values())) or [order for order, _ in dates.orders]
    ) == expected


def test_each_row_that_is_skipped_has_its_reason():
    rows = [
        "2026-01-13,Ana,3",
        "2026-01-13,Ana,4",
        "2026-01-13,Bo,three",
        "2026-01-13,Cy,",
        "2026-01-13,,3",
        "soon,Di,3",
        "2027-01-13,Eve,3",
        "2026-01-13,Flo,1000",
        "2026-01-13,Gus,-1",
    ]
    results = read("\n".join(["Date,Name,Wins", *rows]), several="first")
    assert nights(results) == {"01-13": "Ana 3-0 0"}
    assert [each.why for each in results.skipped] == [
        "She has a result for 2026-01-13 already",
        "“three” is not a whole number",
        "No result",
        "No name",
        "“soon” is not a date from 2000 to today",
        "“2027-01-13” is not a date from 2000 to today",
        "A number is too large",
        "“-1” is not a whole number",
    ]
