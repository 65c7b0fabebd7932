"""Turn a workbook on standard input into JSON on standard output.

This program runs apart from the site, with little memory, because the reader makes room for every
cell between a sheet's corners: a tiny file with one far cell would take all that there is.
"""

import io
import json
import re
import sys
from contextlib import suppress
from datetime import datetime, time
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 768 * 1024 * 1024
XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\b[^<>]{0,200}?) t="e"')
ODS_ERROR = re.compile(
    rb' office:value-type="\w+"(?: office:[\w-]+="0?")? calcext:value-type="error"'
)

if sys.platform != "win32":
    import resource


def text_of(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def filled_rows(sheet: CalamineSheet, most: int, columns: int) -> list[tuple[int, list[str]]]:
    rows = enumerate(sheet.iter_rows(), 1) if sheet.start else enumerate([])
    texts = ((number, [text_of(cell) for cell in row[:columns]]) for number, row in rows)
    return list(islice((row for row in texts if "".join(row[1]).strip()), most))


def with_errors_as_text(content: bytes) -> io.BytesIO:
    """Return a workbook in which a failed formula is text, such as "#REF!".

    The reader gives such a cell as an empty one, which would pass for "none".
    """
    if not content.startswith(b"PK"):
        return io.BytesIO(content)
    changed = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as before, ZipFile(changed, "w") as after:
        for name in before.namelist():
            part = ODS_ERROR.sub(b' office:value-type="string"', before.read(name))
            after.writestr(name, XLSX_ERROR.sub(rb'\1 t="str"', part))
    return io.BytesIO(changed.getvalue())


def main(most_rows: int, columns: int) -> None:
    if sys.platform != "win32":
        with suppress(ValueError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(with_errors_as_text(sys.stdin.buffer.read()))
    shown = [
        each.name
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    sheets = [
        (name, filled_rows(book.get_sheet_by_name(name), most_rows, columns)) for name in shown
    ]
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
