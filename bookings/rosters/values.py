"""Read the cells that say how many are coming, who they are, and what was paid.

Each function returns None for a cell that it cannot read, which is never taken as a default.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from bookings.rosters import cells
from core.players.names import search_key

BETWEEN_NAMES = re.compile(r"[,;&/+]| and ")
A_YES_BEFORE = re.compile(
    r"^(yes|yep|y)\b[\s,.:!(–—-]*((i am |i'?m )?bringing )?|\)$", re.IGNORECASE
)
SOMEONE = re.compile(
    r"((my|a|one|her) )?(\w+ )?(guest|friend|husband|wife|spouse|partner|sister|brother|mom|mum"
    r"|mother|dad|father|daughter|son|aunt|cousin|neighbou?r|coworker|niece|plus one)|tb[acd]"
)
HAS_PAID = re.compile(
    r"([$€£]?[\d.,]+ )?"
    r"((fully |pre)?paid|pd|cash|check|cheque|ck|card|venmo|paypal|zelle|online)\b.*"
    r"|\d{1,4}[/-]\d\d?([/-]\d{1,4})?"  # The day on which she paid.
)
WENT_THROUGH = re.compile(r"succe(eded|ss(ful)?)|completed?|captured")
AN_ORDER_NUMBER = re.compile(r"#? ?0*(.*?)(?:\.0)?")
ROUNDED_BY_A_SPREADSHEET = re.compile(r"[\d.,]+e\+\d+", re.IGNORECASE)
SO_MANY_OF = re.compile(r"(\d{1,2}) ?[x×] ")
HAS_NOT_PAID = re.compile(
    r"(un|not )paid|not yet|owes\b.*|due|pending|(will pay )?(at )?(the )?door"
)
NOTHING_TO_PAY = re.compile(r"free( order| ticket)?|comp(ed|limentary)?|waived")
PAID_IN_FULL = re.compile(r"(fully )?paid( in full)?")


@dataclass(frozen=True, slots=True)
class Payment:
    """This is what a list says about a party's money."""

    is_made: bool
    amount: Decimal | None = None  # None if the list does not say how much.
    is_owed: bool = False  # The list says so in words, and is not merely silent.


def seats_in(cell: str) -> int | None:
    """Return how many seats a cell asks for, with her own."""
    return 1 if cells.says_only_her(cell) else cells.count_in(cell)


def guests_in(cell: str) -> list[str] | None:
    """Return the guests that a cell names or counts. One with no name is ""."""
    if SOMEONE.fullmatch(search_key(cell)):
        return [""]
    if cells.is_nothing(cell) or cells.says_no(cell) or cells.says_only_her(cell):
        return []
    if (count := cells.count_in(cell)) is not None:
        return [""] * min(count, 100)
    if (rest := A_YES_BEFORE.sub("", cell)) != cell:
        return guests_in(rest) or [""]
    if cells.says_yes(cell) and not (" " in cell and cells.is_written_as_a_name(cell)):
        return [""]
    parts = [part for each in BETWEEN_NAMES.split(cell) if (part := each.strip())]
    guests = [_guest_in(part) for part in parts if not cells.ADDRESS.fullmatch(part)]
    return None if None in guests or not guests else [each or "" for each in guests]


def payment_in(cell: str) -> Payment | None:
    if (amount := cells.amount_in(cell)) is not None:
        return Payment(amount > 0, amount or None)
    words = search_key(cell)
    if cells.is_nothing(cell):
        return Payment(is_made=False)
    if NOTHING_TO_PAY.fullmatch(words):
        return Payment(is_made=True)
    if cells.says_no(cell) or HAS_NOT_PAID.fullmatch(words):
        return Payment(is_made=False, is_owed=True)
    return Payment(is_made=True) if cells.says_yes(cell) or HAS_PAID.fullmatch(words) else None


def says_paid(status: str, heading: str) -> bool:
    """Return whether a status says that she has paid. "Completed" does so only of a payment."""
    words = search_key(status)
    went_through = "pay" in heading.casefold() and WENT_THROUGH.fullmatch(words)
    return bool(PAID_IN_FULL.fullmatch(words) or went_through)


def order_in(cell: str) -> str:
    """Return an order's number as it survives a spreadsheet, or "" if it has been rounded."""
    found = None if ROUNDED_BY_A_SPREADSHEET.fullmatch(cell) else AN_ORDER_NUMBER.fullmatch(cell)
    return found[1] if found else ""


def seats_in_item(item: str) -> int | None:
    """Return the number in an item such as "2x General Admission"."""
    found = SO_MANY_OF.match(item)
    return int(found[1]) if found else None


def says_whether_coming(cell: str) -> bool:
    """Return whether a cell is an answer that is understood, one way or the other."""
    return cells.says_coming(cell) or cells.says_not_coming(cell) or cells.says_no(cell)


def _guest_in(part: str) -> str | None:
    if SOMEONE.fullmatch(search_key(part)):
        return ""
    name = cells.ADDRESS.sub("", part).strip(" <>()")
    is_a_name = cells.is_written_as_a_name(name) or cells.is_a_persons_name(name)
    return (
        name if is_a_name and not (cells.is_a_role(name) or cells.says_not_coming(name)) else None
    )
