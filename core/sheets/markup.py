"""Reads an HTML table, or the XML that Excel 2003 wrote. Many sites call these "Excel" files."""

import re
from html.parser import HTMLParser

from core.sheets.limits import MAX_COLUMNS

IS_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|meta|body|div|style|table)", re.I)


class _Table(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
            self.in_cell = False
        elif tag in ("td", "th", "cell") and self.rows:
            index = dict(attrs).get("ss:index") or ""  # Excel leaves out empty cells.
            place = min(int(index[:6]), MAX_COLUMNS + 1) if index.isdecimal() else 0
            self.rows[-1] += [""] * max(place - len(self.rows[-1]), 1)
            self.in_cell = True
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.in_cell &= tag not in ("td", "th", "cell")

    def handle_data(self, data: str) -> None:
        if self.in_cell:
            self.rows[-1][-1] += data


def markup_rows(text: str) -> list[list[str]]:
    table = _Table()
    table.feed(text)
    return table.rows
