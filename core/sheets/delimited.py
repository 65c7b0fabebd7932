"""Reads text whose cells are set apart by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from core.sheets.limits import MAX_BYTES, Unreadable

DELIMITERS = "\t;,|"  # Of two that fit a file equally well, the earlier is taken.
EXCELS_HINT = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
SAMPLE_ROWS, SAMPLE_CHARACTERS = 50, 50_000
csv.field_size_limit(MAX_BYTES)


def delimited_rows(text: str) -> Iterator[list[str]]:
    """Yield each row's cells. Excel's `sep=` line, if there is one, names the delimiter."""
    hint = EXCELS_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else _find_delimiter(text)
    # A cell that opens a quote and never closes it swallows the last line, and so shows here.
    rows = _rows(f"{text}\nend", delimiter)
    previous, number = next(rows), 1
    for row in rows:
        yield previous
        previous, number = row, number + 1
    if previous != ["end"]:
        reason = _("Row %(row)s opens a quotation mark that is never closed. Remove it.")
        raise Unreadable(reason % {"row": number})


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _find_delimiter(text: str) -> str:
    """Return the delimiter that CleverCSV scores highest, or a tab for a list of one column."""
    # It is large, and most processes never read a file.
    from clevercsv.consistency import ConsistencyDetector  # noqa: PLC0415
    from clevercsv.dialect import SimpleDialect  # noqa: PLC0415

    start = text[:SAMPLE_CHARACTERS].replace("\0", "").strip()  # CleverCSV refuses a NUL.
    sample = "\n".join(start.splitlines()[:SAMPLE_ROWS])
    dialects = [SimpleDialect(each, '"', "") for each in DELIMITERS if each in sample]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    return str(max(dialects, key=lambda each: scores[each].Q or 0).delimiter) if dialects else "\t"
