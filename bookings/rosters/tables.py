"""Read a guest list that has columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from bookings.events.models import MAX_PARTY
from bookings.reservations.models import ANSWER_LENGTH, TABLE_LENGTH
from bookings.rosters import cells, headings, lists, values
from bookings.rosters.headings import ANSWER, NAMES, ColumnKind
from bookings.rosters.layout import Layout
from bookings.rosters.other_rows import line_of, rows_to_read
from bookings.rosters.roster import Listed, Skipped, unnamed_guests, why_unusable
from core.sheets.reading import Row, Sheet

NOT_YET_GIVEN = "info requested"  # Eventbrite's words, in a ticket that the buyer has not named.
LONGEST_REASON = 80
SHORT_ANSWER = 5  # One such as "N" or "False" says little without its heading.
UNDECIDED = re.compile(r"\?+|tb[acd]", re.IGNORECASE)


class UnreadableCell(Exception):
    """A cell of the row that is being read does not say what its column holds."""

    def __init__(self, column: int, why: str) -> None:
        self.column, self.why = column, why


def read_table(sheet: Sheet, layout: Layout) -> Iterator[Listed | Skipped]:
    """Yield each party under a sheet's headings, or why a row is skipped."""
    table, section = _Table.of(sheet, layout), ""
    for row in rows_to_read(sheet, layout, headings.column_kind):
        if isinstance(row, Skipped):
            yield row
        elif row.number in layout.taken:
            yield from table.read(row)
        elif len(filled := list(filter(None, row.cells))) == 1 and lists.is_a_section(filled[0]):
            section = lists.status_of_section(filled[0])
            yield Skipped(row.number, _("A heading"), line_of(row), harmless=True)
        elif section:
            yield Skipped(row.number, section, name_in(row, layout, table.header)[:LONGEST_REASON])
        else:
            yield from table.read(row)


def name_in(row: Row, layout: Layout, header: Row) -> str:
    """Return the row's name, from the player's own columns or else from the buyer's."""
    for buyers in (False, True):
        whole, first, last = (
            _first_given(
                row, [at for at in columns if headings.is_the_buyers(header.cell(at)) == buyers]
            )
            for columns in map(layout.holding, NAMES)
        )
        if name := whole or f"{first} {last}".strip():
            return name
    return ""


@dataclass(frozen=True, slots=True)
class _Table:
    layout: Layout
    header: Row
    asked: list[int]  # These ask whether she is coming, and someone has answered.
    understood: list[int]  # These say who is coming in words that we know.
    items: list[int]  # These tell seats from other things that people signed up for.
    kinds: frozenset[str]

    @classmethod
    def of(cls, sheet: Sheet, layout: Layout) -> "_Table":
        header, body = layout.headings(sheet), layout.body(sheet)
        said = {at: {row.cell(at) for row in body} - {""} for at in layout.columns}
        statuses = [at for at in layout.holding(ColumnKind.STATUS) if said[at]]
        asked = [at for at in statuses if headings.is_a_question(header.cell(at))]
        understood = [
            at for at in statuses if header.cell(at) and any(map(cells.says_coming, said[at]))
        ]
        # On a sheet of nothing but what to bring, everyone who brings something is coming.
        items = [
            at for at in layout.holding(ColumnKind.ITEM) if not all(map(cells.is_no_seat, said[at]))
        ]
        return cls(layout, header, asked, understood, items, frozenset(layout.columns.values()))

    def read(self, row: Row) -> Iterator[Listed | Skipped]:
        """Yield the row's party or why it is skipped, and then any other players in the row."""
        columns = self.layout.holding(ColumnKind.ANOTHER)
        others = [at for at in columns if not cells.is_no_name(row.cell(at))]
        entry, remark = self._person(row)
        who = entry.name[:LONGEST_REASON] or entry.email
        try:
            is_checked = who and row.number not in self.layout.taken
            if is_checked and (skipped := self._left_out(row, entry, remark)):
                yield skipped
                if not skipped.item and skipped.why != _("Not a name"):
                    return  # Her answer is for the whole row.
            elif who or not others:
                yield self._bookable(row, self._with_details(row, entry) if who else entry)
        except UnreadableCell as fault:
            can_be_taken = fault.column in (*self.understood, *self.layout.holding(ColumnKind.PAID))
            column = None if can_be_taken else fault.column
            yield Skipped(row.number, fault.why, who, column=column, would_be=entry)
        for at in others:
            address = cells.address_in(row.cell(at + 1 + self._has_surname(at)))
            yield Listed(row.number, self._whole_name(row, at), address, table=self._table_over(at))

    def _left_out(self, row: Row, entry: Listed, remark: str) -> Skipped | None:
        """Return why the row is not someone who is coming to play, or None if it is.

        Raise `UnreadableCell` if it does not say whether she comes, or whether she has paid.
        """
        who = entry.name[:LONGEST_REASON] or entry.email
        is_lost = cells.A_FORMULAS_ERROR.search(entry.name)
        if is_lost or (not entry.email and cells.is_no_name(entry.name)):
            return Skipped(row.number, _("Not a name"), who)
        if why := remark or self._why_not_coming(row):
            # Where people answer a question, a later answer replaces an earlier one.
            identity = entry.identity if any(map(row.cell, self.asked)) else None
            return Skipped(row.number, why[:LONGEST_REASON], who, withdraws=identity)
        if entry.name and (item := self._what_is_no_seat(row)):
            why = _("Not a seat: %(item)s") % {"item": item}
            return Skipped(row.number, why[:LONGEST_REASON], who, item=item)
        if self._payment(row) is None:
            column = self.layout.holding(ColumnKind.PAID)[0]
            raise _unreadable(row, column, _("“%(text)s” does not say what she paid"))
        return None

    def _person(self, row: Row) -> tuple[Listed, str]:
        """Return the row's name, address and "+1", and any remark that says she is not coming."""
        name, written = name_in(row, self.layout, self.header), self._given(row, ColumnKind.EMAIL)
        addresses = (cells.address_in(each) for each in (written, name))
        email = next(filter(None, addresses), "")
        if "@" in name:
            name = cells.ADDRESS.sub("", name).strip(" <>()")
        name, guests, remark = lists.split_name(name)
        return Listed(
            row.number, name, email, guests, "" if email else written[:LONGEST_REASON]
        ), remark

    def _what_is_no_seat(self, row: Row) -> str:
        """Return what the row signs up for if that is no seat, as a T-shirt is not, or else ""."""
        items = map(row.cell, self.items)
        return next(
            (each for each in items if cells.is_no_seat(each) or cells.says_not_coming(each)), ""
        )

    def _why_not_coming(self, row: Row) -> str:
        for at in self.layout.holding(ColumnKind.STATUS):
            cell, heading = row.cell(at), self.header.cell(at)
            if "pay" in heading.casefold() and not re.search("refund|cancel|fail", cell.casefold()):
                continue
            if cells.says_not_coming(cell) or cells.says_no(cell):
                return cell if len(cell) > SHORT_ANSWER or not heading else f"{heading}: {cell}"
            if not cell and at in self.asked:
                return _("No answer")
            if self._is_unknown(row, at):
                raise _unreadable(row, at, _("“%(text)s” does not say whether she is coming"))
        for at in self.layout.holding(ColumnKind.CANCELLED):
            if not (cells.is_nothing(row.cell(at)) or cells.says_no(row.cell(at))):
                return self.header.cell(at) or row.cell(at)
        return _("No seats") if self._seats(row) == 0 else ""

    def _with_details(self, row: Row, entry: Listed) -> Listed:
        payment, table = self._payment(row), self._given(row, ColumnKind.TABLE)
        answers = {
            kind.removeprefix(ANSWER): row.cell(at)[:ANSWER_LENGTH]
            for at, kind in self.layout.columns.items()
            if kind.startswith(ANSWER) and row.cell(at)
        }
        unknown = [at for at in self.understood if self._is_unknown(row, at)]
        own_column = next(iter(self.layout.holding(ColumnKind.NAME)), None)
        return replace(
            entry,
            guests=self._guests(row, entry.guests),
            order=values.order_in(self._given(row, ColumnKind.ORDER)),
            has_paid=bool(payment and payment.is_made),
            owes=bool(payment and payment.is_owed),
            amount=payment.amount if payment else None,
            bad_payment="" if payment else self._written(row, ColumnKind.PAID),
            bad_status=next((row.cell(at)[:LONGEST_REASON] for at in unknown), ""),
            table=_tidy_table(table) or self._table_over(own_column),
            answers=tuple(answers.items()),
            booker=self._given(row, ColumnKind.BOOKER),
            gives=self.kinds,
        )

    def _bookable(self, row: Row, entry: Listed) -> Listed | Skipped:
        """Return the party, or else which of its cells must be typed again to book it."""
        why = why_unusable(entry, names_needed=False)
        if not why:
            return entry
        counts = [ColumnKind.SEATS, ColumnKind.GUESTS] if entry.seats > MAX_PARTY else []
        columns = [at for kind in counts for at in self.layout.holding(kind) if row.cell(at)]
        who = entry.name[:LONGEST_REASON] or entry.email
        return Skipped(row.number, why, who, column=next(iter(columns), None), would_be=entry)

    def _seats(self, row: Row) -> int | None:
        """Return the number of seats that the row asks for, or None if it does not say."""
        for at in self.layout.holding(ColumnKind.SEATS):
            if (seats := values.seats_in(row.cell(at))) is not None:
                return seats
            if _is_given(row.cell(at)) or UNDECIDED.fullmatch(row.cell(at)):
                raise _unreadable(row, at, _("“%(text)s” is not a number of seats"))
        return values.seats_in_item(self._given(row, ColumnKind.ITEM))

    def _guests(self, row: Row, beside_her_name: tuple[str, ...]) -> tuple[str, ...]:
        """Return the row's guests. A list may count them in one column and name them in another."""
        seats, named = self._seats(row), list(filter(None, beside_her_name))
        count = max((seats or 1) - 1, len(beside_her_name))
        for at in self.layout.holding(ColumnKind.GUESTS):
            guests = values.guests_in(self._whole_name(row, at))
            if guests is None and seats is None:
                raise _unreadable(
                    row, at, _("“%(text)s” does not say who or how many her guests are")
                )
            named += filter(None, guests or [])
            count = max(count, len(guests or []))
        return (*named, *unnamed_guests(count - len(named)))

    def _payment(self, row: Row) -> values.Payment | None:
        """Return what the row says of her payment, or None if that cannot be read."""
        for at in self.layout.holding(ColumnKind.PAID):
            return values.payment_in(row.cell(at))
        statuses = self.layout.holding(ColumnKind.STATUS)
        said = (values.says_paid(row.cell(at), self.header.cell(at)) for at in statuses)
        return values.Payment(any(said))

    def _is_unknown(self, row: Row, column: int) -> bool:
        """Return whether a status is in unknown words, in a column whose others are known."""
        cell = row.cell(column)
        is_known = values.says_whether_coming(cell) or cells.is_nothing(cell)
        return column in self.understood and not is_known

    def _given(self, row: Row, kind: str) -> str:
        return _first_given(row, self.layout.holding(kind))

    def _written(self, row: Row, kind: str) -> str:
        return row.cell(self.layout.holding(kind)[0])[:LONGEST_REASON]

    def _has_surname(self, column: int) -> bool:
        return self.layout.columns.get(column + 1) == ColumnKind.SURNAME

    def _whole_name(self, row: Row, column: int) -> str:
        return " ".join(filter(None, row.cells[column : column + 1 + self._has_surname(column)]))

    def _table_over(self, column: int | None) -> str:
        """Return the table that a column of names is headed with, as in "Table 2", or ""."""
        found = re.fullmatch(r"table (\d+)", headings.words_of(self.header.cell(column)))
        return found[1][:TABLE_LENGTH] if found else ""


def _unreadable(row: Row, column: int, why: str) -> UnreadableCell:
    return UnreadableCell(column, why % {"text": row.cell(column)[: LONGEST_REASON // 2]})


def _tidy_table(cell: str) -> str:
    """Return a table's number or name, without the word "Table" before a number."""
    return re.sub(r"^(table)? ?#? ?(?=\d+$)", "", cell, flags=re.IGNORECASE)[:TABLE_LENGTH]


def _first_given(row: Row, columns: list[int]) -> str:
    return next(filter(_is_given, map(row.cell, columns)), "")


def _is_given(cell: str) -> bool:
    return not (cells.is_nothing(cell) or cell.casefold() == NOT_YET_GIVEN)
