"""Read names as people write them down: one to a line, or copied from an email's To field."""

import re
from collections.abc import Collection, Iterator, Sequence

from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.roster import Listed, Skipped, unnamed_guests
from core.players.names import SUFFIXES
from core.sheets.reading import Row

LONGEST_PART = 400
SHOWN = 80
BULLET = re.compile(r"^(?:\[[ x]?\]|\(?#?\d{1,5}(?:[.):]| -|(?= ))|[^\w\s\"“'(<=+@])+\s*")
EXTRA = re.compile(
    r"\(?(?:\+ ?|plus |(?:and|&) (?=guest\b(?! of)))"
    r"(\d{1,2}|one|guest)(?: guests?)?\)?(?![\w -]*\d)",
    re.IGNORECASE,
)
TIMES = re.compile(r"\(?\b[x×] ?(\d{1,2})\)?$", re.IGNORECASE)
TELEPHONE = re.compile(r"\(?\+?\d[\d ().-]{5,20}\d")
REMARK = re.compile(r" [-–—] (.*)|: (.*)|\(([^()]*)\)$")
SAYS_NOTHING_NEW = re.compile(r"(un)?paid|confirmed|coming|going|sub|yes|bring.*|", re.IGNORECASE)
AFTER_AN_ADDRESS = re.compile(r"(?<=>)[,;]\s*")
A_COUPLE = re.compile(r",? (?:and|&) (?=[A-ZÀ-Ý])")
A_BAD_ADDRESS = re.compile(r"<?(\S+@\S*?)>?(?=\s|$)")
WRAPPING = ' <>[]"“”,;:-–—✓✔✅'


def read_list(
    rows: Sequence[Row], *, typed: bool, headed: bool, taken: Collection[int] = ()
) -> Iterator[Listed | Skipped]:
    """Yield each party in a plain list, or why a line is skipped.

    With `headed`, a heading has said that these are names, so even a very odd one counts. The
    `taken` rows are read, whatever would skip them.
    """
    section = ""  # Such as "Waitlist", which holds until the next line that ends in a colon.
    for row in rows:
        parts = [cell[:LONGEST_PART] for cell in row.cells if cell]
        parts[0] = BULLET.sub("", parts[0])
        line = ", ".join(parts)
        if is_a_section(line) and row.number not in taken:
            section = status_of_section(line)
            yield Skipped(row.number, _("A heading"), line[:SHOWN], harmless=True)
            continue
        parts = [each for part in parts for each in AFTER_AN_ADDRESS.split(part) if each]
        for person in _split_into_people(
            parts or list(row.cells), is_prose=typed or len(rows) == 1
        ):
            found = _read_person(row.number, person, ", " if typed else " ", row.number in taken)
            if row.number in taken and isinstance(found, Skipped):
                found = Listed(row.number, _unwrapped(", ".join(person)))
            elif headed:
                found = _accept_odd_name(found, row)
            is_out = section and isinstance(found, Listed) and row.number not in taken
            yield Skipped(row.number, section[:SHOWN], line[:SHOWN]) if is_out else found


def split_name(cell: str) -> tuple[str, tuple[str, ...], str]:
    """Return the name in a table's cell, the guests written beside it, and any refusal there.

    That is for "Ana +1", "Sue & Bob Miller" and "Ana (canceled)".
    """
    name, count = _split_off_guests(cell, 0) if len(cell) <= LONGEST_PART else (cell, 0)
    bare, remark = _split_off_remark(name.strip())
    refusal = remark if _is_a_refusal(remark) else ""
    if not bare or not (refusal or (remark and SAYS_NOTHING_NEW.fullmatch(remark))):
        bare = name.strip() or cell
    people = [each for part in A_COUPLE.split(bare) for each in part.split(", ")]
    are_in_full = all(" " in each and cells.is_written_as_a_name(each) for each in people)
    is_a_couple = ", " not in bare and all(map(cells.is_a_persons_name, people))
    is_last_name_first = len(people) == 2 and ", " in bare  # As in "Van Dyke, Mary Ann".
    is_a_run = are_in_full and (not is_last_name_first or all(map(cells.is_a_persons_name, people)))
    if not (is_a_couple or is_a_run):
        people = [bare]
    return people[0], (*people[1:], *unnamed_guests(count)), refusal


def status_of_section(line: str) -> str:
    """Return the status that a section's heading gives the rows under it, such as "Waitlist"."""
    return line.rstrip(":")[:SHOWN] if _is_a_status(line.rstrip(":")) else ""


def is_a_section(line: str) -> bool:
    """Return whether a line ends in a colon, or is a status such as "Waitlist" and no full name."""
    is_a_full_name = cells.is_written_as_a_name(line) and " " in line
    return line.endswith(":") or (not is_a_full_name and _is_a_status(line))


def _accept_odd_name(found: Listed | Skipped, row: Row) -> Listed | Skipped:
    """List a row that was skipped as not a name, unless its first cell cannot be one at all."""
    looked_odd = isinstance(found, Skipped) and found.why == _("Not a name")
    if looked_odd and not cells.is_no_name(row.cell(0)):
        return Listed(row.number, row.cell(0))
    return found


def _is_a_status(line: str) -> bool:
    is_one_phrase = len(line.split()) <= 3 and not REMARK.search(line) and "," not in line
    return is_one_phrase and (cells.says_not_coming(line) or line.casefold() == "no")


def _split_into_people(parts: list[str], *, is_prose: bool) -> list[list[str]]:
    """Group the parts of a line by person.

    Most lines are one person. Several addresses, a couple, or a run of names are several.
    """
    if len({cells.address_in(part) for part in parts} - {""}) > 1:
        people: list[list[str]] = [[]]
        for part in parts:
            people[-1].append(part)
            people += [[]] if cells.address_in(part) else []
        return [each for each in people if each]
    names = [re.sub("^(and|&) ", "", each) for part in parts for each in A_COUPLE.split(part)]
    if len(names) < 2 or any(_is_no_person(each) for each in names):
        return [parts]
    is_a_run = is_prose and (len(names) > 2 or all(" " in each for each in names))
    return [[each] for each in names] if is_a_run or len(parts) == 1 else [parts]


def _is_no_person(part: str) -> bool:
    is_a_remark = (
        cells.says_not_coming(part)
        or SAYS_NOTHING_NEW.fullmatch(part)
        or part.casefold() == "guest"
    )
    return bool(is_a_remark) or _is_a_suffix(part) or not cells.could_be_a_name(part)


def _read_person(row: int, parts: list[str], between: str, is_taken: bool) -> Listed | Skipped:
    line = ", ".join(parts)
    email, guests = cells.address_in(line), 0
    bad_email = "" if email else next(iter(A_BAD_ADDRESS.findall(line)), "")[:SHOWN]
    words: list[str] = []
    remarks: list[str] = []
    for part in parts:
        part, guests = _split_off_guests(_without_contact_details(part), guests)
        part, remark = _split_off_remark(_unwrapped(part))
        remarks += [remark] if remark else []
        if words and (cells.says_not_coming(part) or SAYS_NOTHING_NEW.fullmatch(part)):
            remarks.append(part)
        elif cells.could_be_a_name(part):
            words.append(part)
    name = _join_name(words, between)
    if not name and not email:
        return Skipped(row, _("Not a name"), line[:SHOWN])
    if not is_taken and (why := next(filter(_is_a_refusal, remarks), "")):
        return Skipped(row, why[:SHOWN], name or email)
    return Listed(row, name, email, unnamed_guests(guests), bad_email)


def _without_contact_details(part: str) -> str:
    """Return the text without its email addresses, mistyped or not, and its phone numbers."""
    without_addresses = A_BAD_ADDRESS.sub("", cells.ADDRESS.sub("", part))
    return TELEPHONE.sub("", without_addresses).replace("()", "")


def _split_off_guests(part: str, default: int) -> tuple[str, int]:
    """Return the text without its "+1" or "x2", and the number of guests that this stood for."""
    if extra := EXTRA.search(part):
        return EXTRA.sub("", part), int(extra[1]) if extra[1].isdecimal() else 1
    if times := TIMES.search(part):
        return TIMES.sub("", part), int(times[1]) - 1
    return part, default


def _split_off_remark(part: str) -> tuple[str, str]:
    """Return the text before a remark such as "- paid", and that remark or ""."""
    if remark := REMARK.search(part):
        said = remark[1] or remark[2] or remark[3] or ""
        # "Maria (tall)" tells two Marias apart, and stays.
        if remark[3] is None or _is_a_status(said) or SAYS_NOTHING_NEW.fullmatch(said):
            return _unwrapped(part[: remark.start()]), said
    return part, ""


def _is_a_refusal(remark: str) -> bool:
    return cells.says_not_coming(remark) or cells.says_no(remark)


def _unwrapped(part: str) -> str:
    """Strip the brackets, quotation marks and punctuation around a name.

    The quotation marks of `Ana "Ace"` are part of her name, and stay.
    """
    bare = " ".join(part.split()).strip(WRAPPING)
    return f'{bare}"' if bare.count('"') == 1 and f'{bare}"' in part else bare


def _join_name(words: list[str], between: str) -> str:
    """Join the parts of a line that make one name.

    "Ana" and "Ruiz" are one name. After "Ana Ruiz", only a "Jr." is more of it.
    """
    if len(words) > 1 and _is_a_suffix(words[1]):
        return f"{words[0]}, {words[1]}"
    if len(words) > 1 and " " not in words[0] and words[0][0].islower() == words[1][0].islower():
        return between.join(words[:2])
    return words[0] if words else ""


def _is_a_suffix(word: str) -> bool:
    return word.casefold().strip(".") in SUFFIXES
