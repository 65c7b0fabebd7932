"""Find a guest list's names and addresses by their cells, where no heading tells."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from bookings.rosters import cells, headings, lists
from bookings.rosters.columns import Cells
from bookings.rosters.guessing import Doubt, Guess, Way, column_label
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import NOT_USED
from bookings.rosters.name_columns import Columns, names_by_cells, which_has_the_names
from core.sheets.reading import Row, Sheet

FEWEST_TO_JUDGE_BY = 3
NEARLY_ALL = 0.8
A_PHONE_NUMBER = re.compile(r"(?!\d{4}-\d\d-)[+(]*(\d[ ().-]{0,2}){9,13}")


def guess_by_cells(sheet: Sheet, header: Row, under: Sequence[Cells], found: Columns) -> Guess:
    """Return the columns that the cells tell, besides those `found` by their headings.

    The headings may be missing, be in another language, or say something else.
    """
    if not header.cells and not _is_a_table(sheet, under):
        return Guess()
    free = [at for at, each in enumerate(under) if at not in found and each.filled]
    free = [at for at in free if not _is_anothers(header.cell(at))]
    more = {} if ColumnKind.EMAIL in found.values() else _find_addresses(under, free)
    if set(found.values()) & set(NAMES):
        return Guess(more, doubts=_about_more_players(header, under, free, found))
    has_addresses = ColumnKind.EMAIL in (*found.values(), *more.values())
    has_addresses |= any(each.mostly(A_PHONE_NUMBER.fullmatch) for each in under)
    free = [
        at for at in free if at not in more and not headings.is_another_heading(header.cell(at))
    ]
    names = _find_names(header, under, free, has_addresses)
    if not header.cells:
        if not names.columns:
            return Guess()
        more |= _remarks(under, [at for at in free if at not in names.columns])
    return Guess({**names.columns, **more}, doubts=names.doubts)


def _is_a_table(sheet: Sheet, under: Sequence[Cells]) -> bool:
    """Return whether rows with no headings have columns, and are not lines that someone typed."""
    rows = list(zip(*(each.all for each in under), strict=True))
    has_two_cells = [sum(map(bool, row)) > 1 for row in rows]
    has_two_people = (len(set(map(cells.address_in, row)) - {""}) > 1 for row in rows)
    is_wide = len(rows) > 1 and sum(has_two_cells) >= NEARLY_ALL * len(rows)
    # People type "Ruiz, Ana" and "Ana, Bea, Cy", but only a program writes "Ana, Ruiz, 555".
    has_first_names = (
        len(under) > 2 and under[0].given_names > 1 / 2 and not under[0].are_full_names
    )
    is_typed = sheet.typed and not (has_first_names and under[2].are_no_names)
    return is_wide and not is_typed and not any(has_two_people)


def _find_addresses(under: Sequence[Cells], free: list[int]) -> Columns:
    addresses = [at for at in free if under[at].mostly(cells.address_in)]
    return dict.fromkeys(addresses[:1], ColumnKind.EMAIL)


def _about_more_players(
    header: Row, under: Sequence[Cells], free: list[int], found: Columns
) -> list[Doubt]:
    names = {at: kind for at, kind in found.items() if kind in NAMES}
    others = [at for at in free if _may_be_more_players(header.cell(at), under[at])]
    return [_whether_they_play(header, names, others, under)] if others else []


def _may_be_more_players(heading: str, column: Cells) -> bool:
    """Return whether a column beside the names has more people, under "Subs" or no heading."""
    is_open = headings.words_of(heading) in ("", "subs", "substitutes", "alternates")
    return is_open and column.are_full_names and (bool(heading) or column.given_names > 1 / 2)


def _is_anothers(heading: str) -> bool:
    words = headings.words_of(heading)
    others = (headings.OF_ANOTHER_PERSON, headings.A_BODY, headings.OF_A_COMPANION)
    return any(each.search(words) for each in others)


def _find_names(header: Row, under: Sequence[Cells], free: list[int], has_addresses: bool) -> Guess:
    """Return the likeliest column of names, and the doubt if another is as likely."""
    texts = [at for at in free if under[at].may_be_names]
    people = [at for at in texts if _are_people(header, at, under[at], has_addresses)]
    if not people:
        return Guess()
    first = _first_of_the_name(under, people)
    names = names_by_cells(first, under, texts)
    rivals = [
        at
        for at in people
        if at != min(names) and _are_other_people(under[at], is_a_rest=at in names)
        if not (names.get(at) == ColumnKind.FIRST or under[at].all == under[first].all)
    ]
    if not rivals:
        return Guess(names)
    if header.cells:
        groups = [names, *(Columns({at: ColumnKind.NAME}) for at in rivals)]
        return Guess(names, doubts=[which_has_the_names(header, groups, under)])
    return Guess(names, doubts=[_whether_they_play(header, names, rivals, under)])


def _first_of_the_name(under: Sequence[Cells], people: list[int]) -> int:
    """Return where the name begins. That is at the first column that could be people.

    Only full names with well-known given names come before a first column of single words.
    """
    first = people[0]
    has_its_rest = first + 1 in people and not under[first + 1].are_full_names
    is_a_name = under[first].are_full_names or under[first].given_names or has_its_rest
    surer = (at for at in people if under[at].are_full_names and under[at].given_names > 1 / 4)
    return first if is_a_name else next(surer, first)


def _are_people(header: Row, at: int, column: Cells, has_addresses: bool) -> bool:
    """Return whether a column looks like people, although no heading says so."""
    if not header.cells:
        return column.are_varied or column.given_names > 1 / 2
    is_a_things = headings.ANOTHER_THINGS.search(headings.words_of(header.cell(at)))
    has_given_names = column.given_names >= 1 / 2
    is_beside_addresses = has_addresses and column.are_full_names and not is_a_things
    return column.are_varied and (has_given_names or is_beside_addresses)


def _are_other_people(column: Cells, *, is_a_rest: bool) -> bool:
    """Return whether a second column surely names people. Many last names are given names too."""
    if column.are_full_names:
        return column.are_varied and column.given_names > 1 / 2
    is_enough = len(set(column.filled)) >= FEWEST_TO_JUDGE_BY
    return is_a_rest and is_enough and column.given_names >= NEARLY_ALL


def _whether_they_play(
    header: Row, names: Columns, rivals: list[int], under: Sequence[Cells]
) -> Doubt:
    """Return the doubt about further columns of people, whose headings do not say who they are."""
    words = {"column": column_label(header, rivals[0]), "name": under[rivals[0]].filled[0][:40]}
    is_a_rest = rivals[0] in names
    own = {min(names): ColumnKind.NAME} if is_a_rest else names
    ways = [
        Way(
            _("Those are last names") if is_a_rest else _("They are not playing"),
            dict.fromkeys(rivals, NOT_USED) | names,
        ),
        Way(_("They are players too"), {**own, **dict.fromkeys(rivals, ColumnKind.ANOTHER)}),
    ]
    if not (is_a_rest or header.cells):
        instead = dict.fromkeys([*names, *rivals], NOT_USED) | {rivals[0]: ColumnKind.NAME}
        ways.append(Way(_("Only they are playing"), instead))
    return Doubt(_("%(column)s has names too, such as %(name)s.") % words, ways)


def _remarks(under: Sequence[Cells], free: list[int]) -> Columns:
    """Return the columns that say "declined" or "+1". A bare yes or no could answer anything."""
    found: Columns = {}
    for at in free:
        if any(map(lists.EXTRA.fullmatch, under[at].filled)):
            found[at] = ColumnKind.GUESTS
        elif any(map(cells.says_not_coming, under[at].filled)):
            found[at] = ColumnKind.STATUS
    return found
