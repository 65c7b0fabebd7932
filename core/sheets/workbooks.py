"""Read XLSX, XLS and ODS workbooks."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

from django.utils.translation import gettext as _

from core.sheets.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED, MEGABYTE, Unreadable

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
PROGRAM = Path(__file__).with_name("unpack.py")
SECONDS = 20

NumberedRows = list[tuple[int, list[str]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


def workbook_sheets(content: bytes) -> list[tuple[str, NumberedRows]]:
    """Return each visible sheet's name and rows.

    A sheet that is over the limit is cut off one row past it.
    """
    if content.startswith(ZIP):
        _check_unpacked_size(content)
    command = [sys.executable, "-P", str(PROGRAM), str(MAX_ROWS + 2), str(MAX_COLUMNS)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise _too_sprawling() from error
    if b"PasswordError" in done.stderr:
        raise Unreadable(_("This file has a password. Save a copy without one."))
    if done.returncode < 0 or re.search(b"memory|cell limit", done.stderr.lower()):
        raise _too_sprawling()
    if done.returncode:
        raise _damaged()
    sheets: list[tuple[str, NumberedRows]] = json.loads(done.stdout)
    return sheets


def _check_unpacked_size(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                reason = _("This file unpacks to more than %(most)s MB, which is the limit.")
                raise Unreadable(reason % {"most": MAX_UNPACKED // MEGABYTE})
            if archive.testzip():  # A part that is longer than it claims fails its checksum.
                raise _damaged()
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError) as error:
        raise _damaged() from error


def _damaged() -> Unreadable:
    return Unreadable(
        _("This file is damaged, or is not a spreadsheet. Save it again as XLSX, ODS or CSV.")
    )


def _too_sprawling() -> Unreadable:
    return Unreadable(
        _("This sheet’s cells are spread too far to read. Copy the list into a new file.")
    )
