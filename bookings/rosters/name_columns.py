"""Decide which of a sheet's columns hold the player's own name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from bookings.rosters import headings
from bookings.rosters.columns import Cells
from bookings.rosters.guessing import Doubt, Way, column_label
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import NOT_USED
from core.players.likeness import starts_with_a_given_name, words_in
from core.sheets.reading import Row

Columns = dict[int, str]
THE_PLAYERS, PLAIN, SOMEONES = range(3)  # Whose name a heading asks for, the likeliest first.


def choose_names(
    found: Columns, header: Row, under: Sequence[Cells]
) -> tuple[Columns, list[Doubt]]:
    """Return the columns without other people's names, and the doubt if the headings leave one.

    "Attendee name" comes before a plain "Name", and that before "Parent's name". The buyer's name
    stays, since it only fills gaps.
    """
    groups: dict[str, Columns] = defaultdict(dict)
    for at, kind in sorted(found.items()):
        if kind in NAMES and not headings.is_the_buyers(header.cell(at)):
            groups[headings.whose_name(header.cell(at))][at] = kind
    groups = _joined_with_lone_halves(groups)
    ranked = sorted(groups, key=lambda whose: (_is_unlikely(groups[whose], under), _rank(whose)))
    if not ranked:
        return found, []
    best, unused, rivals = groups[ranked[0]], set[int](), []
    for whose in ranked[1:]:
        first, own = under[min(groups[whose])], under[min(best)]
        if not (first.fills_the_gaps_of(own) and _rank(whose) < SOMEONES):
            unused |= groups[whose].keys()
        is_equal = _rank(whose) == _rank(ranked[0]) and not _is_unlikely(groups[whose], under)
        if is_equal and groups[whose].keys() <= unused and not _are_alike(first, own):
            rivals.append(groups[whose])
    kept = {at: kind for at, kind in found.items() if at not in unused}
    _pair_halves_of_a_name(kept, best, under)
    own_columns = _with_an_unheaded_rest({at: kept[at] for at in best}, header, under)
    kept |= own_columns
    return kept, [which_has_the_names(header, [own_columns, *rivals], under)] if rivals else []


def which_has_the_names(header: Row, groups: Sequence[Columns], under: Sequence[Cells]) -> Doubt:
    """Return the doubt between several columns, or pairs of columns, that may hold the players."""
    unused = dict.fromkeys((at for group in groups for at in group), NOT_USED)
    ways = [
        Way(
            _("%(column)s, with %(example)s")
            % {
                "column": column_label(header, min(group)),
                "example": next(iter(under[min(group)].filled), "")[:40],
            },
            unused | group,
        )
        for group in groups
    ]
    return Doubt(_("More than one column could hold the players’ names."), ways)


def names_by_cells(column: int, under: Sequence[Cells], free: Sequence[int]) -> Columns:
    """Return a column of names that has no telling heading, with the next if that is its rest."""
    names, has_next = under[column], column + 1 in free
    is_half = (
        has_next and len(names.filled) > 0 and (not names.are_full_names or _are_first_names(names))
    )
    rest = under[column + 1] if is_half else Cells([])
    is_filled = 2 * len(rest.filled) > len(names.filled)
    in_lower_case = (each.mostly(lambda cell: cell[0].islower()) for each in (names, rest))
    if not (is_filled and rest.may_be_names and len(set(in_lower_case)) == 1):
        return {column: ColumnKind.NAME}
    # Many last names are given names too, so it takes several rows to show that they come first.
    if rest.given_names > 3 / 4 and not names.given_names and len(names.filled) > 3:
        return {column: ColumnKind.LAST, column + 1: ColumnKind.FIRST}
    return {column: ColumnKind.FIRST, column + 1: ColumnKind.LAST}


def _are_first_names(names: Cells) -> bool:
    """Return whether a column has single names, and otherwise only such as "Mary Ann"."""
    longer = [cell.split()[-1] for cell in names.filled if " " in cell]
    return len(longer) < len(names.filled) and all(map(starts_with_a_given_name, longer))


def _with_an_unheaded_rest(own: Columns, header: Row, under: Sequence[Cells]) -> Columns:
    """Return a lone "Name" column with the next, if that has no heading and holds last names."""
    at = min(own)
    if list(own.values()) != [ColumnKind.NAME] or at + 1 >= len(under) or header.cell(at + 1):
        return own
    is_one_heading = len(header.cells) > 1 and not under[at + 1].are_full_names
    return names_by_cells(at, under, [at + 1]) if is_one_heading else own


def _rank(whose: str) -> int:
    if whose in ("", "guest", "guests"):
        return PLAIN
    return THE_PLAYERS if headings.OF_THE_PLAYER.search(whose.removesuffix("s")) else SOMEONES


def _is_unlikely(group: Columns, under: Sequence[Cells]) -> bool:
    """Return whether these columns are empty, or say the same all the way down."""
    rows = [cells for cells in zip(*(under[at].all for at in group), strict=True) if any(cells)]
    return not rows or (len(rows) > 1 and len(set(rows)) == 1)


def _joined_with_lone_halves(groups: Mapping[str, Columns]) -> dict[str, Columns]:
    """Join a first name that has no last name with a last name that has no first.

    That is so for "Preferred first name" and "Last name".
    """
    lone = {next(iter(each.values())): whose for whose, each in groups.items() if len(each) == 1}
    joined = dict(groups)
    if ColumnKind.FIRST in lone and ColumnKind.LAST in lone:
        kept, other = sorted((lone[ColumnKind.FIRST], lone[ColumnKind.LAST]), key=_rank)
        joined[kept] = joined[kept] | joined.pop(other)
    return joined


def _are_alike(one: Cells, other: Cells) -> bool:
    """Return whether two columns mostly name the same people, as a name and a nickname do."""
    pairs = [pair for pair in zip(one.all, other.all, strict=True) if all(pair)]
    alike = sum(words_in(hers)[:1] == words_in(theirs)[:1] for hers, theirs in pairs)
    return 2 * alike > len(pairs)


def _pair_halves_of_a_name(found: Columns, own: Columns, under: Sequence[Cells]) -> None:
    """Mark a plain "Name" as the other half, if it stands beside a first or a last name.

    That is so for "Vorname" and "Name", and for "Nombre" and "Apellido".
    """
    if len(own) == 2 and list(own.values()).count(ColumnKind.NAME) == 1:
        whole, part = sorted(own, key=lambda column: own[column] != ColumnKind.NAME)
        wholes, parts = under[whole].filled, under[part].filled
        if not (wholes and parts and parts[0] in wholes[0]):
            found[whole] = ColumnKind.LAST if own[part] == ColumnKind.FIRST else ColumnKind.FIRST
