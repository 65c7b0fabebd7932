"""Work out who on a list is who here: a party of an earlier list, or someone who booked here."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from bookings.events.models import Event
from bookings.reservations.models import Booking, Ticket
from bookings.rosters.origins import Earlier, Marks, is_in_use, marks_of
from bookings.rosters.roster import Listed
from core.players.likeness import MOST_COMPARED, may_be_one_person
from core.players.models import Player
from core.players.names import name_key, search_key

Key = Callable[[Marks], Hashable]  # It gives something false if the marks lack what it needs.
Test = Callable[[Listed, Earlier], bool]


@dataclass(frozen=True, slots=True)
class Pairing:
    """This is what a listed party has here."""

    ticket: Ticket | None  # It is None if she had a seat, and no longer has it.
    earlier: Earlier | None = None
    is_sure: bool = False  # More than her name says so.


def pair(entries: Sequence[Listed], players: Iterable[Player]) -> dict[Listed, Player]:
    """Pair entries with players, first by name and address.

    The rest are paired by name, where one of the two has no address. Either way, a name that is
    spelled alike comes before one that only differs in its accents.
    """
    namesakes = defaultdict(list)
    for player in players:
        namesakes[search_key(player.name)].append(player)
    paired: dict[Listed, Player] = {}
    for by_address, by_spelling in ((True, True), (True, False), (False, True), (False, False)):
        for entry in entries:
            hers = [] if entry in paired else namesakes[search_key(entry.name)]
            for player in hers:
                fits = (
                    player.email == entry.email
                    if by_address
                    else not (entry.email and player.email)
                )
                if fits and not (by_spelling and player.name_key != name_key(entry.name)):
                    paired[entry] = player
                    hers.remove(player)
                    break
    return paired


def pair_with_seats(
    event: Event, entries: Sequence[Listed], bookings: Sequence[Booking], earlier: Sequence[Earlier]
) -> dict[Listed, Pairing]:
    """Pair each entry that has or had a seat with it, by the surest signs first."""
    tickets = [each for booking in bookings if booking.is_active for each in booking.tickets.all()]
    seated, gone = [e for e in earlier if not e.why_gone], [e for e in earlier if e.why_gone]
    pairer = _Pairer(event, entries)
    _pair_with_bookers(pairer, [each for each in tickets if not each.position], seated, gone)
    _pair_with_guests(pairer, [each for each in tickets if each.position])
    pairer.add_origins(seated)
    return pairer.paired


def _pair_with_bookers(
    pairer: "_Pairer", bookers: list[Ticket], seated: list[Earlier], gone: list[Earlier]
) -> None:
    def order_and_email(marks: Marks) -> Hashable:
        return marks.order and (marks.order, marks.email)

    pairer.by_ticket(bookers, exactly=True)
    pairer.by_marks(seated, lambda each: (each.name, each.email))
    pairer.by_marks(seated, lambda each: each.order and (each.order, each.plain_name))
    pairer.by_ticket(bookers)
    pairer.by_marks(gone, lambda each: each.plain_name, pairer.is_the_same_purchase)
    pairer.by_marks(seated, lambda each: each.plain_name, is_sure=False)
    pairer.by_marks(seated, order_and_email, _is_alike)
    pairer.by_marks(gone, order_and_email, _may_be_her)
    pairer.by_marks(seated, order_and_email, _is_her_substitute)
    pairer.by_marks(seated, lambda each: each.email, _is_alike, is_sure=False)
    pairer.by_marks(gone, lambda each: each.email, pairer.may_be_her_renamed)
    pairer.add_origins([*seated, *(each for each in gone if each.is_handed_on)])


def _pair_with_guests(pairer: "_Pairer", guests: list[Ticket]) -> None:
    """Pair the rest with guests' seats. A party that is on this list says who its guests are."""
    hosts = [each.earlier for each in pairer.paired.values() if each.earlier]
    listed = {seat.ticket for host in hosts for seat in host.guests if seat.is_imported}
    pairer.by_ticket([each for each in guests if each not in listed or is_in_use(each)])


class _Pairer:
    def __init__(self, event: Event, entries: Sequence[Listed]) -> None:
        self.marks = {each: marks_of(event, each) for each in entries}
        self.paired: dict[Listed, Pairing] = {}

    @property
    def left(self) -> list[Listed]:
        return [each for each in self.marks if each not in self.paired]

    def by_ticket(self, tickets: Iterable[Ticket], *, exactly: bool = False) -> None:
        """Pair entries with the tickets that have their names now."""
        taken = {each.ticket for each in self.paired.values()}
        free = {each.player: each for each in tickets if each not in taken and not each.unnamed}
        for entry, player in pair(self.left, free).items():
            if not exactly or (entry.email and entry.identity == (player.name_key, player.email)):
                self.paired[entry] = Pairing(free[player])

    def by_marks(
        self,
        parties: Iterable[Earlier],
        key: Key,
        test: Test | None = None,
        *,
        is_sure: bool = True,
    ) -> None:
        """Pair entries with the earlier parties that have the same key, and pass any test."""
        taken = {each for one in self.paired.values() for each in (one.earlier, one.ticket) if each}
        waiting = defaultdict(list)
        for party in parties:
            if party not in taken and (party.why_gone or party.ticket not in taken):
                waiting[key(party.marks)].append(party)
        for entry in self.left:
            alike = waiting[hers] if (hers := key(self.marks[entry])) else []
            passing = (each for each in alike[:MOST_COMPARED] if not test or test(entry, each))
            if (found := next(passing, None)) is None:
                continue
            alike.remove(found)
            self.paired[entry] = Pairing(None if found.why_gone else found.ticket, found, is_sure)

    def add_origins(self, parties: Iterable[Earlier]) -> None:
        """Give each entry that was paired by its ticket the earlier party that had that seat."""
        taken = {each.earlier for each in self.paired.values()}
        free = {each.ticket: each for each in reversed(list(parties)) if each not in taken}
        for entry, pairing in self.paired.items():
            if not pairing.earlier and (party := free.pop(pairing.ticket, None)):
                self.paired[entry] = replace(pairing, earlier=party)

    def is_the_same_purchase(self, entry: Listed, party: Earlier) -> bool:
        """Return whether her order is the earlier one, as far as both lists say."""
        hers, theirs = self.marks[entry].order, party.marks.order
        return hers == theirs or not (hers and theirs)

    def may_be_her_renamed(self, entry: Listed, party: Earlier) -> bool:
        return self.is_the_same_purchase(entry, party) and _may_be_her(entry, party)


def _is_alike(entry: Listed, party: Earlier) -> bool:
    return bool(party.ticket and may_be_one_person(entry.name, party.ticket.player.name))


def _may_be_her(entry: Listed, party: Earlier) -> bool:
    """Return whether she is alike, or the seat no longer has a name to compare with."""
    is_erased = party.ticket and party.ticket.player.is_erased
    return bool(is_erased) or party.is_handed_on or _is_alike(entry, party)


def _is_her_substitute(entry: Listed, party: Earlier) -> bool:
    """Return whether an unused seat goes to another name. That takes the same address."""
    return bool(entry.email and party.ticket and not is_in_use(party.ticket))
