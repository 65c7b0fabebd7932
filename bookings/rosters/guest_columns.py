"""Guess what each column of a guest list holds, from its heading and the cells under it."""

from collections.abc import Sequence
from string import digits

from django.utils.translation import gettext as _

from bookings.rosters import cells, headings, values
from bookings.rosters.columns import Cells
from bookings.rosters.guessing import Doubt, Guess, Way, column_label
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import NOT_USED
from bookings.rosters.name_columns import Columns, choose_names
from bookings.rosters.no_headings import guess_by_cells
from core.sheets.reading import Row, Sheet

# An answer such as "Attending" or "Paid" reads as one of these headings too.
ALSO_ANSWERS = (ColumnKind.STATUS, ColumnKind.CANCELLED, ColumnKind.ITEM, ColumnKind.PAID)
WORDS_IN_A_PLAIN_QUESTION = 2


def guess_columns(sheet: Sheet, header: Row, body: Sequence[Row]) -> Guess:
    """Return what each column holds, supposing that `header` is the row of headings."""
    under = Cells.by_column(body, len(header.cells))
    found: Columns = {
        at: kind
        for at, heading in enumerate(header.cells)
        if (kind := _kind_of(heading, under[at])) and not _is_an_answer(heading, under[at])
    }
    found |= _by_their_neighbors(header, under, found)
    weight = len(set(found.values()) - {*ALSO_ANSWERS})
    weight += sum(
        headings.is_another_heading(cell) or (at not in found and cell.casefold().endswith(" name"))
        for at, cell in enumerate(header.cells)
    )
    is_plain = any(_is_a_plain_heading(header.cell(at), kind) for at, kind in found.items())
    found = _with_companions_marked(found, header, under)
    found, doubts = choose_names(found, header, under)
    doubts += _settle_questions(found, header, under)
    if found.get(3) == ColumnKind.BOOKER:  # Our own export lists money that was taken here.
        found = {at: kind for at, kind in found.items() if kind != ColumnKind.PAID}
    by_cells = guess_by_cells(sheet, header, under, found)
    found = dict(sorted(found.items(), key=lambda each: headings.precedence(header.cell(each[0]))))
    if len(header.cells) == 1 and list(found.values()) == [ColumnKind.NAME]:
        return Guess({}, weight, is_plain)  # Under a lone "Names", people write as in any list.
    columns = {**found, **by_cells.columns}
    return Guess(columns, weight, is_plain, by_cells.columns.keys(), [*doubts, *by_cells.doubts])


def can_be_headings(sheet: Sheet, row: Row, body: Sequence[Row], guess: Guess) -> bool:
    """Return whether a row reads as the headings of a guest list, and not as a title or a guest."""
    if any(map(cells.address_in, row.cells)):
        return False
    if _is_one_of_a_series(row, body):
        return False
    above = [each for each in sheet.rows if each.number < row.number]
    if len(row.cells) == 1:
        return guess.weight > 0 and not guess.columns and _is_near_the_top(above)
    if above and not body and any(len(each.cells) >= len(row.cells) for each in above):
        return False  # It is the last of the people.
    if (guess.is_plain and guess.name_columns) or headings.words_of(row.cell(0)) == "name":
        return True
    return _heads_its_columns(row, above, Cells.by_column(body, len(row.cells)), guess)


def _is_one_of_a_series(row: Row, body: Sequence[Row]) -> bool:
    """Return whether a row is numbered like the next, as "Player 1" is before "Player 2"."""
    stem = row.cell(0).rstrip(digits)
    return stem != row.cell(0) and any(e.cell(0).rstrip(digits) == stem for e in body[:1])


def _heads_its_columns(row: Row, above: list[Row], under: list[Cells], guess: Guess) -> bool:
    """Return whether a row with no plain heading for names is unlike the rows around it."""
    if _is_like_the_rows_below(row, under):
        return False
    if set(guess.name_columns) - set(guess.by_cells):
        return not any(_names_a_person(each) for each in above[-1:] if len(each.cells) > 1)
    is_first = all(len(each.cells) == 1 and not _names_a_person(each) for each in above)
    stands_out = any(_stands_out(cell, under[at]) for at, cell in enumerate(row.cells))
    return is_first and (guess.weight > 0 or guess.is_plain or stands_out)


def _is_near_the_top(above: Sequence[Row]) -> bool:
    """Return whether so little is above a row that it can head the whole list.

    A lone "Guests" halfway down a list is a section of it.
    """
    return len(above) <= 2 and sum(cells.is_written_as_a_name(each.cell(0)) for each in above) <= 1


def _kind_of(heading: str, under: Cells) -> ColumnKind | None:
    """Return what a heading says that its column holds, unless the cells show otherwise."""
    counts = [values.seats_in(cell) is not None for cell in under.filled]
    has_counts = any(counts) and 3 * sum(counts) >= len(counts)
    kind = headings.column_kind(heading, counts=has_counts)
    if kind in NAMES and under.are_addresses:
        return ColumnKind.EMAIL  # Under "Contact" or "Member".
    if kind is None and headings.NUMBERED.fullmatch(headings.words_of(heading)):
        return ColumnKind.NAME if under.may_be_names else None
    if kind in (None, ColumnKind.STATUS) and under.are_full_names and _says_they_come(heading):
        return ColumnKind.NAME
    if kind is None and headings.words_of(heading) == "type" and "refund" in str(under.all).lower():
        return ColumnKind.STATUS  # As in a list of payments.
    if kind is None and any(map(values.seats_in_item, under.filled)):
        kind = headings.column_kind(heading)  # "2x General" is an item, although it has a count.
    if kind is None and _is_over_people(heading, under):
        return ColumnKind.NAME
    return kind if not under.filled or _fits(kind, heading, under) else None


def _says_they_come(heading: str) -> bool:
    return headings.words_of(heading) in ("yes", "coming", "going", "attending", "playing")


def _by_their_neighbors(header: Row, under: Sequence[Cells], found: Columns) -> Columns:
    """Return the columns of names whose headings only tell together with another's.

    That is so for "Parent first" beside "Parent last", and for "Captain" before "Player 2".
    """
    words, more = list(map(headings.words_of, header.cells)), Columns()
    has_a_team = any(map(headings.A_COMPANION.match, words))
    for at, each in enumerate(words):
        other = each.removesuffix("first") + "last"
        if at in found or under[at].are_no_names:
            continue
        if (
            each.endswith(" first")
            and other in words
            and not headings.OF_ANOTHER_PERSON.search(each)
        ):
            more |= {at: ColumnKind.FIRST, words.index(other): ColumnKind.LAST}
        elif has_a_team and "captain" in each and under[at].may_be_names:
            more[at] = ColumnKind.NAME
    return more


def _is_over_people(heading: str, under: Cells) -> bool:
    """Return whether a heading such as "Sign-up name" stands over people, and not over a thing."""
    words = headings.words_of(heading)
    if not headings.NAME.search(words) or headings.OF_ANOTHER_PERSON.search(words):
        return False
    is_plain = not headings.whose_name(heading) and under.may_be_names
    are_people = under.given_names >= 1 / 2 and not headings.A_BODY.search(words)
    return under.are_varied and (is_plain or are_people)


def _fits(kind: ColumnKind | None, heading: str, under: Cells) -> bool:
    """Return whether a column's cells are what its heading leads one to expect."""
    match kind:
        case ColumnKind.EMAIL:
            return "@" in "".join(under.filled)
        case ColumnKind.NAME | ColumnKind.FIRST | ColumnKind.LAST:
            return not under.are_no_names
        case ColumnKind.GUESTS:
            return under.share(lambda cell: values.guests_in(cell) is not None) >= 1 / 2
        case ColumnKind.PAID:
            return under.share(lambda cell: values.payment_in(cell) is not None) > 0
        case ColumnKind.ORDER:
            counts_the_rows = under.filled == [str(at + 1) for at in range(len(under.filled))]
            is_a_place_in_line = counts_the_rows and headings.words_of(heading) == "order"
            are_codes = under.mostly(lambda cell: any(map(str.isdigit, cell)) or cell.isupper())
            return are_codes and not is_a_place_in_line
        case ColumnKind.STATUS:
            words = headings.words_of(heading)
            is_plain = len(words.split()) <= WORDS_IN_A_PLAIN_QUESTION or "status" in words
            is_answered = any(map(values.says_whether_coming, under.filled))
            return is_answered or (is_plain and not under.are_full_names)
    return True


def _is_an_answer(heading: str, under: Cells) -> bool:
    """Return whether a supposed heading is a role that stands in the rows below too."""
    return cells.is_a_role(heading) and under.filled.count(heading) > len(under.filled) / 4


def _is_a_plain_heading(heading: str, kind: str) -> bool:
    words = headings.words_of(heading)
    patterns = (headings.NAME, headings.FIRST, headings.LAST, headings.EMAIL)
    is_asked_for = any(each.search(words) for each in patterns) or words.endswith(("first", "last"))
    return kind in (*NAMES, ColumnKind.EMAIL) and is_asked_for


def _names_a_person(row: Row) -> bool:
    return any(map(cells.is_a_persons_name, row.cells[:2]))


def _is_like_the_rows_below(row: Row, under: Sequence[Cells]) -> bool:
    """Return whether a row has a name, a number or an answer where the rows below have one too."""
    return any(
        cell in column.filled
        or (cells.is_a_persons_name(cell) and column.may_be_names)
        or (" " in cell and not _is_known(cell) and cell.istitle() and column.are_full_names)
        or (not any(map(str.isalpha, cell)) and any(map(str.isdigit, cell)))
        or (cell.casefold() in ("yes", "no") and column.share(_is_a_yes_or_no) > 0)
        for cell, column in zip(row.cells, under, strict=False)
    )


def _is_a_yes_or_no(cell: str) -> bool:
    return cell.casefold() in ("yes", "no")


def _is_known(heading: str) -> bool:
    is_numbered = headings.NUMBERED.fullmatch(headings.words_of(heading))
    return bool(
        is_numbered or headings.column_kind(heading) or headings.is_another_heading(heading)
    )


def _stands_out(cell: str, under: Cells) -> bool:
    """Return whether a cell is a word over a column of nothing but numbers or addresses."""
    is_a_word = cells.could_be_a_name(cell) and not cells.is_a_role(cell)
    share = under.share(lambda each: "@" in each or not any(map(str.isalpha, each)))
    return is_a_word and share == 1 and len(under.filled) > 1 and cells.count_in(cell) is None


def _with_companions_marked(found: Columns, header: Row, under: Sequence[Cells]) -> Columns:
    """Return the columns with those marked that name her guests, or other players in her row."""
    found = _with_other_lists_marked(found, header)
    names = sorted(at for at, kind in found.items() if kind in NAMES)
    guests = [at for at, kind in found.items() if kind == ColumnKind.GUESTS]
    if not names and guests and under[guests[0]].mostly(cells.is_written_as_a_name):
        return {**found, guests[0]: ColumnKind.NAME}  # "Guests" stands over the list itself.
    whose = {
        at: headings.whose_name(header.cell(at))
        for at in names
        if not headings.is_the_buyers(header.cell(at))
    }
    for at in [*whose, *guests]:
        words = headings.words_of(header.cell(at))
        is_a_guests = words.startswith("guest") and _has_another_name(at, whose, header)
        if at in whose and (is_a_guests or headings.A_COMPANION.match(words)):
            found[at] = ColumnKind.GUESTS if words.startswith("guest") else ColumnKind.ANOTHER
        follows_a_first_name = found.get(at - 1) in (ColumnKind.GUESTS, ColumnKind.ANOTHER)
        is_a_last_name = headings.LAST.search(words) and not headings.FIRST.search(words)
        if follows_a_first_name and is_a_last_name and found[at] not in NAMES:
            found[at] = ColumnKind.SURNAME
    return found


def _has_another_name(column: int, whose: dict[int, str], header: Row) -> bool:
    """Return whether the player is named elsewhere than in this column, which is a guest's."""
    return any(
        not headings.words_of(header.cell(at)).startswith("guest") and (at < column or not who)
        for at, who in whose.items()
    )


def _with_other_lists_marked(found: Columns, header: Row) -> Columns:
    """Return the columns with each repeated name column marked as another player's.

    That is so for lists side by side, and for "Table 2".
    """
    found, seen = dict(found), set()
    for at, kind in sorted(found.items()):
        stem = headings.words_of(header.cell(at)).rstrip("0123456789 ")
        if kind in NAMES and stem in seen and not stem.startswith("guest"):
            is_a_rest = kind == ColumnKind.LAST and found.get(at - 1) == ColumnKind.ANOTHER
            found[at] = ColumnKind.SURNAME if is_a_rest else ColumnKind.ANOTHER
        seen.add(stem)
    others = [at for at, kind in found.items() if kind in (ColumnKind.ANOTHER, ColumnKind.SURNAME)]
    if not others:
        return found
    # Past the second list's start, a repeated heading is that list's.
    earlier = set(header.cells[: others[0]])
    return {
        at: kind
        for at, kind in found.items()
        if at < others[0] or at in others or header.cell(at) not in earlier
    }


def _settle_questions(found: Columns, header: Row, under: Sequence[Cells]) -> list[Doubt]:
    """Drop a question about something else, and return the doubt if it may be about the night."""
    asked = [at for at, kind in found.items() if kind == ColumnKind.STATUS]
    others = [at for at in asked if headings.may_be_beside_the_night(header.cell(at))]
    for at in others:
        del found[at]
    refused = [
        at
        for at in others
        if under[at].share(values.says_whether_coming) > under[at].share(cells.says_coming)
    ]
    if not refused or len(others) < len(asked):
        return []
    cause = _("%(column)s may say who is coming to play, or may be about something else.")
    ways = [
        Way(_("Everyone listed is playing"), {refused[0]: NOT_USED}),
        Way(_("Only those who said yes are playing"), {refused[0]: ColumnKind.STATUS}),
    ]
    return [Doubt(cause % {"column": column_label(header, refused[0])}, ways)]
