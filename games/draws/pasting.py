"""Read a pasted list of prizes, with their donors."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.refusal import Invalid
from core.ui.text import one_line
from games.draws.models import DESCRIPTION_LENGTH, DONOR_LENGTH, MAX_PRIZES, PRIZE_LENGTH

BULLET = re.compile(r"^ *(?:[-*•]|\d{1,3}[.)]) +")
COLUMN = re.compile(r"[\t|]")
DONATED_BY = re.compile(r"[\s,–—-]+donated by\s+", re.IGNORECASE)
LAST_COMMA = re.compile(r",(?:\s+|$)(?!.*,(?:\s|$))")  # The one in "$1,000" has no space after it.
LONGEST_LINE = 1000
HEADINGS = ({"prize", "prizes", "item", "basket"}, {"donor", "donors", "donated by", "from"})


@dataclass(frozen=True, slots=True)
class Gift:
    """A gift is a prize as staff describe it."""

    name: str
    donor: str = ""
    description: str = ""


def read_prizes(text: str) -> list[Gift]:
    """Return the prize on each line, or raise `Invalid` with the number of the line at fault.

    A line is a spreadsheet's row of prize, donor and description. Or else its donor follows
    "donated by", or its last comma.
    """
    lines = [(at, each) for at, each in enumerate(text.splitlines(), 1) if one_line(each)]
    gifts = [_read_line(number, line) for number, line in lines]
    if gifts and gifts[0].name.lower() in HEADINGS[0] and gifts[0].donor.lower() in HEADINGS[1]:
        del gifts[0]
    if len(gifts) > MAX_PRIZES:
        reason = _("This list has %(count)s prizes, and the limit is %(most)s.")
        raise Invalid("prizes", reason % {"count": len(gifts), "most": MAX_PRIZES})
    return gifts


def _read_line(number: int, line: str) -> Gift:
    _check_length(number, line, LONGEST_LINE)
    line = BULLET.sub("", line)
    if COLUMN.search(line):
        parts = COLUMN.split(line, maxsplit=2)
    else:
        line = one_line(line)
        parts = (DONATED_BY if DONATED_BY.search(line) else LAST_COMMA).split(line, maxsplit=1)
    gift = Gift(*map(one_line, parts))
    if not gift.name:
        raise Invalid("prizes", _("Line %(number)s names no prize.") % {"number": number})
    _check_length(number, gift.name, PRIZE_LENGTH)
    _check_length(number, gift.donor, DONOR_LENGTH)
    _check_length(number, gift.description, DESCRIPTION_LENGTH)
    return gift


def _check_length(number: int, text: str, most: int) -> None:
    if len(text) > most:
        reason = _("On line %(number)s, “%(start)s…” is longer than %(most)s characters.")
        raise Invalid("prizes", reason % {"number": number, "start": text[:20], "most": most})
