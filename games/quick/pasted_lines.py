"""Clear the headings, replies and contact details out of a pasted list's lines."""

import re

from core.ui.text import one_line

# Only words that are plainly a heading go, since a name comes before the colon in a chat.
HEADING_WORDS = (
    "coming|tonight|playing|players|guests|subs|table|bunco"
    "|monday|tuesday|wednesday|thursday|friday|saturday|sunday"
)
HEADING = re.compile(
    rf"^(?:(?:to|b?cc):\s*|(?:{HEADING_WORDS})\b(?:[^:;<]|:(?=\d\d))*: +)", re.IGNORECASE
)
COLUMN_TITLES = re.compile(r"(?:(?:first|last|name|e-?mail|phone)\b[\s,;]*)+", re.IGNORECASE)
DIVIDER = re.compile(r"[-–—_=*.\s]*")
# Each run that starts a match is bounded, or a long line of dashes would take minutes to search.
EMAIL = r"[^\s<>(),;:@]{1,64}@[^\s<>(),;@.]{1,63}\.[^\s<>(),;@]+"
NOT_A_DATE = r"(?!(?:\d{4}-\d\d-\d\d|\d\d?[-.]\d\d?[-.]\d{4})(?![\d.-]))"
PHONE = rf"\+?\(?(?<!\d){NOT_A_DATE}\d(?:[ ().‑–-]{{0,2}}\d){{6,}}"
CONTACT_IN_TEXT = re.compile(rf"[ :|/–—-]{{0,4}}[<(]?(?:{EMAIL}|{PHONE})[>)]?:?")
CELL = re.compile(r"[^,;\t]+")
COMMA = re.compile(r"[;\t]|,(?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)
CONTACT = re.compile(rf"<?{EMAIL}>?|[\d ()+./‑–-]{{7,}}")  # It matches a date in figures too.
MARKED_PLUS_ONE = re.compile(r"(?:: ?|\()(\+ ?[1-3])\)?(?=$|[,;])")  # "Di (+1)" and "Di: +1"
YES_AFTER_A_NAME = re.compile(r"(?::| [-–—]) ?(?:yes|going|paid)[.!]?(?=$|,| \+)", re.IGNORECASE)
FROM_AN_EMAIL = re.compile(
    rf"^(?:to|b?cc):|<{EMAIL}> ?[,;]|[,;][^,;<]{{1,99}}<{EMAIL}>", re.IGNORECASE
)
# An email's To line has "Ruiz, Ana" in quotes, or between a semicolon and her address.
QUOTED_RECIPIENT = re.compile(r'"([^"]{1,99})"')
LISTED_RECIPIENT = re.compile(r"(?:^|(?<=[;:]))([^;:<]{1,99})(?=<[^<>]{1,99}>(?:;|$))")


def lines_with_names(typed: str) -> list[str]:
    """Return the lines that name someone. A spreadsheet's row keeps all of its cells."""
    lines = [line.strip() for line in typed.splitlines() if one_line(line)]
    lines = [_tidied(line) for line in lines if not _is_a_heading(line)]
    return [e for e in lines if not (DIVIDER.fullmatch(e) or CONTACT.fullmatch(one_line(e)))]


def _is_a_heading(line: str) -> bool:
    return line.endswith(":") or bool(COLUMN_TITLES.fullmatch(line))


def _tidied(line: str) -> str:
    """Return a line with only its names, and any "+1" after them."""
    for recipient in (QUOTED_RECIPIENT, LISTED_RECIPIENT):
        line = recipient.sub(_given_name_first, line)
    is_from_an_email = FROM_AN_EMAIL.search(line)
    line = CELL.sub(_without_contacts, HEADING.sub("", line)).strip()
    line = YES_AFTER_A_NAME.sub("", MARKED_PLUS_ONE.sub(r" \1", line))
    if is_from_an_email:  # Each cell is a person, and a last comma tells it from a row of a sheet.
        return "".join(f"{e}," for e in COMMA.split(line) if not CONTACT.fullmatch(e.strip()))
    return line


def _given_name_first(recipient: re.Match[str]) -> str:
    parts = [each.strip() for each in COMMA.split(recipient[1])]
    return f" {parts[1]} {parts[0]} " if len(parts) == 2 else recipient[0]


def _without_contacts(cell: re.Match[str]) -> str:
    """Return a cell without its addresses and numbers, or the last one if it has nothing else."""
    text = one_line(cell[0])
    if not (contacts := CONTACT_IN_TEXT.findall(text)):
        return cell[0]
    rest = CONTACT_IN_TEXT.sub(" ", text).strip()
    return f" {rest if any(map(str.isalpha, rest)) else contacts[-1].strip()}"
