"""Text whose cells are set apart by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from core.sheets.limits import MAX_BYTES, Unreadable

DELIMITERS = "\t;,|"
EXCELS_HINT = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
SAMPLE_ROWS = 50
csv.field_size_limit(MAX_BYTES)


def delimited_rows(text: str) -> Iterator[list[str]]:
    hint = EXCELS_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else max(DELIMITERS, key=lambda each: _evidence(text, each))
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


def _evidence(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it cuts into the same number of cells, and into how many."""
    widths = Counter(len(row) for row in islice(_rows(text, delimiter), SAMPLE_ROWS))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
