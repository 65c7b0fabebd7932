"""Test exporting a guest list."""

import csv
import io

from openpyxl import load_workbook

from bookings.reservations.booking import book, cancel
from bookings.reservations.party import Party
from bookings.rosters.reading import read_roster

NAMES = ["=1+1", "+SUM(A1)", "@Ana", "-Bo", "007", 'Ruiz, Zoë "Z"']


def export(cast, kind, names=NAMES):
    event = cast.event(questions=["=Why?"])
    for name in names:
        book(event, Party(name, "", answers=(("=Why?", "=A1"),)), by_staff=True)
    cancel(book(event, Party("Gone", "")))
    return cast.host.browser.get(f"/manage/e/{event.pk}/guests.{kind}").content


def test_in_excel_every_name_is_text(cast):
    sheet = load_workbook(io.BytesIO(export(cast, "xlsx"))).active
    assert [cell.value for cell in sheet["A"]][1:-1] == NAMES
    assert {cell.data_type for row in sheet.rows for cell in row if cell.value} == {"s"}


def test_a_csv_names_its_encoding_and_starts_no_formula(cast):
    content = export(cast, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert 'Ruiz, Zoë "Z"' in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_our_own_exports_read_back(cast):
    names = ["=Ana", 'Ruiz, Zoë "Z"']
    for kind in ("csv", "xlsx"):
        roster = read_roster(export(cast, kind, names))
        assert [each.name for each in roster.entries] == names
        assert [each.why for each in roster.skipped] == ["Canceled"]


def test_each_download_is_recorded(cast):
    event = cast.event(booked=1)
    for path in (f"e/{event.pk}/guests", f"e/{event.pk}/money", "v/tap-room/report"):
        cast.manager.sees(f"/manage/{path}.csv")
    assert [each.text for each in cast.venue.deeds.filter(by=cast.manager.user).order_by("pk")] == [
        "Downloaded the guest list.",
        "Downloaded the ledger.",
        "Downloaded the reports.",
    ]
