"""Describe what a guest list says, whatever file it came from."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from bookings.events.models import MAX_PARTY
from bookings.reservations.party import guest_of
from bookings.rosters.headings import ANSWER, ColumnKind
from core.players.models import NAME_LENGTH
from core.players.names import name_key

TWO_FULL_NAMES = re.compile(r"[^\s,]+ [^,]+, [^\s,]+ [^,]{3,}")  # Or "Van Dyke, Mary Ann".


@dataclass(frozen=True, slots=True)
class Listed:
    """This is one party as a list gives it."""

    row: int
    name: str
    email: str = ""
    guests: tuple[str, ...] = ()  # One with no name is "".
    bad_email: str = ""  # What stood in the place of an address.
    order: str = ""  # The other site's number for her purchase.
    has_paid: bool = False
    owes: bool = False  # Her row says that she has not paid.
    amount: Decimal | None = None  # What the party paid, if the list says.
    bad_payment: str = ""  # What stood in the place of a payment.
    bad_status: str = ""  # A status that says neither that she is coming nor that she is not.
    table: str = ""
    answers: tuple[
        tuple[str, str], ...
    ] = ()  # Each is one of the night's questions, and her answer.
    booker: str = ""  # Whose guest she is, where each guest has a row.
    # The list has columns of these kinds. Details that it has no column for stay as they are.
    gives: frozenset[str] = frozenset()

    @property
    def seats(self) -> int:
        return 1 + len(self.guests)

    @property
    def identity(self) -> tuple[str, str]:
        """Return the folded name and the address, which together tell people apart."""
        return name_key(self.name), self.email

    @property
    def says_her_address(self) -> bool:
        """Return whether the list gives her address, or has a place for one and leaves it empty."""
        return bool(self.email) or (ColumnKind.EMAIL in self.gives and not self.bad_email)

    @property
    def says_her_guests(self) -> bool:
        """Return whether the list gives her guests, or has a place for them."""
        places = {ColumnKind.SEATS, ColumnKind.GUESTS, ColumnKind.BOOKER}
        return bool(self.guests or places & self.gives)

    @property
    def details(self) -> dict[str, str]:
        """Return her payment and her answers by kind of column, where the list speaks of them."""
        details = {kind: "" for kind in self.gives if kind.startswith(ANSWER)}
        details |= {ANSWER + question: answer for question, answer in self.answers}
        if self.has_paid or (ColumnKind.PAID in self.gives and not self.bad_payment):
            details[ColumnKind.PAID] = f"paid {self.amount or 0:.2f}" if self.has_paid else ""
        return details

    @property
    def note(self) -> str:
        """Return what staff should know about how her row was read, or ""."""
        notes = [
            (_("“%(text)s” is not an email, so she has none."), self.bad_email),
            (_("“%(text)s” does not say what she paid, so check that with her."), self.bad_payment),
            (
                _("Her status is “%(text)s”, which is taken to mean that she comes."),
                self.bad_status,
            ),
        ]
        is_two = TWO_FULL_NAMES.fullmatch(self.name)
        notes += [(_("“%(text)s” is read as one person."), self.name)] if is_two else []
        return " ".join(words % {"text": text} for words, text in notes if text)

    def guest_names(self) -> list[str]:
        return [guest or guest_of(self.name) for guest in self.guests]


@dataclass(frozen=True, slots=True)
class Skipped:
    """This is a row that adds nobody, with the reason."""

    row: int
    why: str
    who: str = ""
    harmless: bool = False  # A heading, or a repeat with an address: nobody is left out by it.
    withdraws: tuple[str, str] | None = None  # The identity of someone who has changed her answer.
    column: int | None = None  # Its cell in this column must be typed again for it to be read.
    can_be_taken: bool = True  # As it stands. If not, only typing a cell again can help.
    item: str = ""  # What she signed up for, if that is why.
    would_be: Listed | None = None  # Who it is, if only something else about her could not be read.


@dataclass(frozen=True, slots=True)
class Roster:
    """A roster holds the parties of a list, and the rows that were skipped."""

    entries: list[Listed]
    skipped: list[Skipped]
    repeats: int = 0

    @classmethod
    def of(
        cls,
        found: Iterable[Listed | Skipped],
        *,
        names_needed: bool = True,
        repeats_are_seats: bool = False,
        taken: Collection[int] = (),
    ) -> "Roster":
        """Gather the rows that were read into a roster.

        Someone who is listed twice is one player, by default with the larger of her parties. A
        repeat in one of the `taken` rows is an extra seat.
        """
        entries: dict[tuple[str, str], Listed] = {}
        hosts: dict[str, tuple[str, str]] = {}  # By what an unnamed guest of hers is called.
        skipped, repeats = [], 0
        for each in found:
            if isinstance(each, Skipped):
                skipped += [each, *_withdraw(each, entries, taken)]
            elif host := _host_of(each, hosts, entries):
                is_unnamed = each.identity[0] == name_key(guest_of(host.name))
                guests = (*host.guests, "" if is_unnamed else each.name, *each.guests)
                entries[host.identity] = replace(host, guests=guests)
            elif why := why_unusable(each, names_needed):
                who = each.name[:NAME_LENGTH] or each.email
                skipped.append(Skipped(each.row, why, who, would_be=each))
            elif first := entries.get(each.identity):
                repeats += 1
                is_a_seat = repeats_are_seats or each.row in taken
                if is_a_seat and first.seats + each.seats <= MAX_PARTY:
                    entries[each.identity] = _with_her_seats(first, each)
                else:
                    skipped.append(_as_a_repeat(each, first))
                    entries[each.identity] = _filled_in(first, each)
            else:
                entries[each.identity] = each
                hosts[name_key(guest_of(each.name))] = each.identity
        return cls(list(entries.values()), sorted(skipped, key=lambda each: each.row), repeats)

    @property
    def seats(self) -> int:
        return sum(entry.seats for entry in self.entries)

    def players(self) -> Iterator[dict[str, str | None]]:
        """Yield the name and email of every person, guests included."""
        for entry in self.entries:
            yield {"name": entry.name, "email": entry.email or None}
            yield from ({"name": name, "email": None} for name in entry.guest_names())


def unnamed_guests(count: int) -> tuple[str, ...]:
    """Return this many unnamed guests.

    Whatever number a cell holds, it returns at most enough to make the party too large.
    """
    return ("",) * min(count, MAX_PARTY)


def _withdraw(
    later: Skipped, entries: dict[tuple[str, str], Listed], taken: Collection[int]
) -> list[Skipped]:
    """Remove the entry of someone who has since changed her answer, and return its row."""
    earlier = entries.get(later.withdraws) if later.withdraws else None
    if not earlier or earlier.row in taken:
        return []
    del entries[earlier.identity]
    why = _("She changed her answer in row %(row)s") % {"row": later.row}
    return [Skipped(earlier.row, why, earlier.name)]


def _host_of(
    entry: Listed, hosts: dict[str, tuple[str, str]], entries: dict[tuple[str, str], Listed]
) -> Listed | None:
    """Return the party that a guest's own row belongs to, as in our own export.

    That row is called "Guest of Ana", or names Ana as its booker.
    """
    name, email = entry.identity
    if email or why_unusable(entry):
        return None
    is_a_guest = name_key(entry.booker) not in ("", name)
    key = name_key(guest_of(entry.booker)) if is_a_guest else name
    host = entries.get(hosts[key]) if key in hosts else None
    return host if host and host.seats + entry.seats <= MAX_PARTY else None


def _with_her_seats(first: Listed, repeat: Listed) -> Listed:
    """Return a party with the seats of a later row that has the same name."""
    amounts = [each.amount for each in (first, repeat) if each.amount]
    party = replace(_filled_in(first, repeat), guests=(*first.guests, "", *repeat.guests))
    return replace(party, amount=sum(amounts, Decimal()) or None)


def _filled_in(first: Listed, repeat: Listed) -> Listed:
    """Return a party with what a later row for it adds, such as more guests or a payment."""
    return replace(
        first,
        guests=max(first.guests, repeat.guests, key=lambda each: (len(each), sum(map(bool, each)))),
        has_paid=first.has_paid or repeat.has_paid,
        amount=first.amount or repeat.amount,
        table=repeat.table or first.table,
        answers=tuple((dict(first.answers) | dict(repeat.answers)).items()),
    )


def why_unusable(entry: Listed, names_needed: bool = True) -> str:
    """Return why a party cannot be booked as it is listed, or ""."""
    if not entry.name and (names_needed or not entry.email):
        return _("No name")
    if any(len(name) > NAME_LENGTH for name in (entry.name, *entry.guests)):
        return _("A name can have at most %(most)s characters") % {"most": NAME_LENGTH}
    if entry.seats > MAX_PARTY:
        return _("One booking can have at most %(most)s seats") % {"most": MAX_PARTY}
    return ""


def _as_a_repeat(repeat: Listed, first: Listed) -> Skipped:
    """Return why a later row for the same person adds nobody."""
    why, is_harmless = _("The same as row %(row)s"), True
    if repeat.order and first.order and repeat.order != first.order:
        why = _("A second order by the person in row %(row)s. Take it if it is another seat")
        is_harmless = False
    elif not first.email:
        why = _("The same as row %(row)s. If she is someone else, add an initial")
        is_harmless = False
    return Skipped(repeat.row, why % {"row": first.row}, repeat.name, is_harmless)
