"""Write downloads that open cleanly in Excel, and in which what users typed stays text."""

import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from defusedcsv import csv
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from core.sheets.reading import column_letter
from core.ui.text import one_line

Cell = str | int | Decimal | None
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF])
WIDEST_COLUMN = 40


def download(name: str, kind: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    """Return rows as a spreadsheet to download.

    `kind` is one of `MEDIA_TYPES`. The first row is the header.
    """
    tidy = [
        [one_line(cell).translate(NOT_IN_XML) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    ]
    disposition = content_disposition_header(True, f"{name}.{kind}") or ""
    content = _xlsx(tidy) if kind == "xlsx" else _csv(tidy)
    return HttpResponse(content, MEDIA_TYPES[kind], headers={"Content-Disposition": disposition})


def _csv(rows: list[list[Cell]]) -> bytes:
    """Return rows as CSV, with a byte order mark.

    Without the mark, Excel takes UTF-8 for a local encoding.
    """
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(rows: list[list[Cell]]) -> bytes:
    import openpyxl  # noqa: PLC0415 (It is large, and most processes never write a workbook.)
    from openpyxl.styles import Font  # noqa: PLC0415

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(row)
    for number, column in enumerate(sheet.columns):
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # Else "=1+1" is a formula.
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column_letter(number)].width = min(longest + 3, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
