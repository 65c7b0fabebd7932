"""Test one list in every way that people save it, and the files that are refused."""

import json

import openpyxl
import pytest

from bookings.rosters.reading import read_roster
from core.refusal import Refused
from tests.bookings.rosters.workbooks import ods, saved, xls, xlsx, zipped
from tests.running_site import headtable, plain_environment

ROWS = [
    ["Spring social"],
    [""],
    ["Name", "Email", "Tickets", "Status"],
    ["Renée  Müller ", "RENEE@Example.com", 2, "Paid"],
    ["Tom Vale", "tom@example.com", 1, "Refunded"],
    ["Inés O’Hara", "", 1, "Paid"],
]
PLAYERS = [
    {"name": "Renée Müller", "email": "renee@example.com"},
    {"name": "Guest of Renée Müller", "email": None},
    {"name": "Inés O’Hara", "email": None},
]


def text(between=",", end="\n", quote=""):
    return "".join(between.join(f"{quote}{cell}{quote}" for cell in row) + end for row in ROWS)


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "x"
    return saved(book)


SAVED_AS = {
    "csv": lambda: text().encode(),
    "csv with a mark and quotes": lambda: text(end="\r\n", quote='"').encode("utf-8-sig"),
    "Excel in Europe": lambda: text(";", "\r\n").encode("cp1252"),
    "Excel on an old Mac": lambda: text(end="\r").encode("mac_roman"),
    "Excel's Unicode text": lambda: text("\t", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda: text("\t").encode("utf-16-le"),
    "spaces after commas": lambda: text(", ").encode(),
    "a table on a page": lambda: f"<table><tr><td>{text('<td>', '<tr><td>')}</table>".encode(),
    "xlsx": lambda: xlsx(ROWS),
    "xlsx behind a summary": lambda: xlsx([["Summary"], ["Sold", 3]], ROWS),
    "xls": lambda: xls(ROWS),
    "ods": lambda: ods(ROWS),
}
REFUSED = {
    "empty": (lambda: b"", "Looked for a column headed Name"),
    "no names": (lambda: b"Order,Total\n1,10.00\n2,5.00\n", "Looked for a column headed Name"),
    "only numbers": (lambda: b"1,2,3\n4,5,6\n", "No names"),
    "only headings": (lambda: b"Name,Email\n", "No names"),
    "only addresses": (lambda: b"Email\nana@example.com\nbo@example.com\n", "No names"),
    "other things": (lambda: b"Product,Price\nPale Ale,5\nRed Wine,6\n", "No names"),
    "prose": (lambda: b"This is a letter about the night, which we hope to attend.", "No names"),
    "an open quote": (lambda: b'Name,Email\n"Ana,a@example.com\nBo,\n', "Row 2 opens a quotation"),
    "a PDF": (lambda: b"%PDF-1.7 Ana Ruiz", "not a spreadsheet"),
    "binary": (lambda: bytes(range(256)) * 9, "not a spreadsheet"),
    "another zip": (lambda: zipped({"word/document.xml": "<a/>"}), "damaged"),
    "half a workbook": (lambda: xlsx(ROWS)[:2000], "damaged"),
    "past 5 MB": (lambda: b"Name\n" + b"a" * 5 * 1024 * 1024, "larger than 5 MB"),
    "past 10,000 rows": (lambda: b"Name\n" + b"Ana Ruiz\n" * 10_001, "more than 10,000 rows"),
    "past 10,000 in xlsx": (lambda: xlsx([["Name"]] * 10_002), "more than 10,000 rows"),
    "past 50 MB unpacked": (lambda: zipped({"a": bytes(51 * 1024 * 1024)}), "more than 50 MB"),
    "one far cell": (far_cell, "spread too far"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(way):
    roster = read_roster(SAVED_AS[way]())
    assert list(roster.players()) == PLAYERS
    assert [(each.row, each.why) for each in roster.skipped] == [(5, "Refunded")]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Łucja Wójcik", "Paweł Żółć"], "cp1250"),
        (["Анна Петрова", "Мария Иванова"], "cp1251"),
        (["山田 花子", "佐藤 さくら"], "cp932"),
    ],
)
def test_other_countries_encodings(names, encoding):
    content = "\r\n".join(["Name;Email", *(f"{each};" for each in names)]).encode(encoding)
    assert [each.name for each in read_roster(content).entries] == names


def test_ten_thousand_rows_are_read():
    content = "Name\n" + "".join(f"Player {number}\n" for number in range(10_000))
    assert read_roster(content.encode()).seats == 10_000


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_names_its_cause(kind):
    content, cause = REFUSED[kind]
    with pytest.raises(Refused, match=cause):
        read_roster(content())


@pytest.mark.embedded
def test_the_command_needs_no_site(tmp_path):
    env, file = plain_environment(tmp_path / "data"), tmp_path / "list.txt"
    file.write_bytes(xlsx(ROWS))
    printed = json.loads(headtable("roster", file, env=env).stdout)
    assert printed == {"players": PLAYERS, "skipped": [{"row": 5, "why": "Refunded"}]}
    file.write_text("1,2\n")
    refused = headtable("roster", file, env=env)
    assert (refused.returncode, refused.stdout, "Looked for" in refused.stderr) == (1, "", True)
    assert not (tmp_path / "data").exists()
