"""Read contact cards (vCards), as phones share them, into rows of a name and an address."""

import io
import re
from collections.abc import Iterator
from typing import Any

IS_CONTACTS = re.compile(r"\s*BEGIN:VCARD", re.IGNORECASE)
START_OF_A_CARD = re.compile(r"^(?=BEGIN:VCARD)", re.IGNORECASE | re.MULTILINE)
# Only these lines are parsed, so that a damaged photo cannot cost a card its name.
NEEDED = re.compile(r"([\w-]+\.)?(VERSION|FN|N|EMAIL)[;:]", re.IGNORECASE)
HEADINGS = ["Name", "Email"]
NOBODY = ["-"]  # An empty row would go unreported.


def contact_rows(text: str) -> Iterator[list[str]]:
    """Yield a row of headings, and then a row for each card."""
    yield HEADINGS
    for card in START_OF_A_CARD.split("\n".join(text.strip().splitlines()))[1:]:
        row = _row_of(card)
        yield row if any(row) else NOBODY


def _row_of(text: str) -> list[str]:
    import vobject  # noqa: PLC0415 (It is large, and most processes never read a file.)

    lines = vobject.base.getLogicalLines(io.StringIO(text), allowQP=True)
    needed = [line for line, _number in lines if NEEDED.match(line)]
    try:
        card = vobject.readOne("\n".join(["BEGIN:VCARD", *needed, "END:VCARD"]))
    except (vobject.base.VObjectError, ValueError, LookupError):
        return []
    addresses = sorted(card.contents.get("email", []), key=_is_preferred, reverse=True)
    name = card.getChildValue("fn", "").strip() or str(card.getChildValue("n", ""))
    return [name, *(each.value for each in addresses[:1])]


def _is_preferred(line: Any) -> bool:
    marks = [*line.params, *line.params.get("TYPE", []), *line.singletonparams]
    return "PREF" in map(str.upper, marks)
