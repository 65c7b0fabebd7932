"""Set a list against an event's bookings, its earlier lists, and the venue's players."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import guest_of
from bookings.rosters.guest_changes import Guest, GuestChanges, Step, compare_guests
from bookings.rosters.origins import (
    HAS_GUESTS,
    Earlier,
    GuestSeat,
    earlier_parties,
    is_in_use,
    mark,
    marks_of,
)
from bookings.rosters.pairing import Pairing, pair, pair_with_seats
from bookings.rosters.roster import Listed, Skipped
from core.players.likeness import find_look_alikes
from core.players.models import Player
from core.players.names import search_key
from core.venues.models import Venue

ANOTHER_GUEST = "-"  # It stands in for the mark of a guest who is on no list.


@dataclass(frozen=True, slots=True)
class Match:
    """A match is one listed party, with the known player and the ticket that seem to be hers."""

    entry: Listed
    player: Player | None = None
    ticket: Ticket | None = None  # The seat, or the place in line, that she has at this event.
    listed_guests: frozenset[Ticket] = frozenset()  # Those of her party who have their own rows.
    earlier: Earlier | None = None  # What the last list said about her.
    is_sure: bool = False  # Her order or that list says who she is.
    why_gone: str = ""  # She had a seat, and is not booked again unless staff say so.
    guests: GuestChanges = field(default_factory=GuestChanges)
    booked_twice: tuple[str, ...] = ()  # These guests of hers have a booking's name too.
    looks_like: str = ""  # She is new, but her name is much like this one.

    @property
    def is_new(self) -> bool:
        """Return whether importing books her."""
        return self.ticket is None and not self.why_gone

    @property
    def booking(self) -> Booking | None:
        """Return the booking that has her guests, if it is still active."""
        if self.why_gone and self.earlier:
            return self.earlier.booking if self.earlier.is_handed_on else None
        return self.ticket.booking if self.ticket else None

    @property
    def is_on_the_same_order(self) -> bool:
        """Return whether this list and the last give her one and the same order number."""
        if not (self.earlier and self.entry.order):
            return False
        return self.earlier.marks.order == mark(self.earlier.origin.event_id, self.entry.order)

    @property
    def is_a_guess(self) -> bool:
        """Return whether only the name is the same or alike, so that it may be someone else."""
        if not self.player or self.is_sure:
            return False
        is_renamed = self.ticket and search_key(self.player.name) != search_key(self.entry.name)
        has_her_address = self.entry.email == self.player.email and (
            self.entry.email or self.ticket
        )
        return bool(is_renamed or not has_her_address)

    @property
    def spare(self) -> list[Ticket]:
        """Return the guests' tickets that importing takes away."""
        return list(self.guests.dropped)

    @property
    def change(self) -> int:
        """Return how many seats her party gains."""
        if self.is_new and not self.guests.guests:
            return self.entry.seats
        return self.is_new + len(self.guests.that(Step.ADD)) - len(self.spare)

    @property
    def left_out(self) -> list[str]:
        """Return the names of those in her row who gave up their seats here, and stay out."""
        guests = [] if self.is_new else self.guests.that(Step.LEAVE_OUT)
        names = [each.name or guest_of(self.entry.name) for each in guests]
        return [self.entry.name] if self.why_gone else names

    @property
    def label(self) -> str:
        """Return the words on her badge in the preview."""
        if self.why_gone:
            return _("Left out")
        if self.ticket:
            return _("Has a seat") if self.ticket.booking.is_confirmed else _("Off the waitlist")
        return _("Returning") if self.player else _("New")

    @property
    def badge_class(self) -> str:
        if self.ticket:
            return "" if self.ticket.booking.is_confirmed else "gold"
        return "bad" if self.why_gone else "good"


@dataclass(frozen=True, slots=True)
class Comparison:
    """A comparison sets a list against an event's bookings."""

    matches: list[Match]
    unlisted: list[Booking]  # From an earlier import, and not in this one.
    # Her order is on this list without her, so these are canceled.
    left_their_order: list[Booking] = field(default_factory=list)
    # An earlier list added these guests to bookings that were made here, and this one lacks them.
    unlisted_guests: dict[Booking, list[Ticket]] = field(default_factory=dict)
    in_use: list[Booking] = field(
        default_factory=list
    )  # Not on this list, but they have come or paid.

    @property
    def new(self) -> list[Match]:
        return [each for each in self.matches if each.is_new]

    @property
    def to_seat(self) -> set[Booking]:
        """Return the bookings that are not confirmed here, but have a ticket from elsewhere."""
        return {
            each.ticket.booking
            for each in self.matches
            if each.ticket and not each.ticket.booking.is_confirmed
        }


def compare(
    event: Event,
    entries: Sequence[Listed],
    strangers: Collection[int] = (),
    *,
    restoring: Collection[int] = (),
    skipped: Iterable[Skipped] = (),
) -> Comparison:
    """Match a list with an event's bookings and the venue's players.

    `strangers` are the places in `entries` of those who only share someone's name, and `restoring`
    those to book again although they gave up their seats here. Someone whose row is among the
    `skipped` only because it cannot be read still counts as listed.
    """
    bookings = list(event.bookings.prefetch_related("tickets__player", "takings"))
    earlier = earlier_parties(event, bookings)
    pairings = pair_with_seats(event, entries, bookings, earlier)
    matches = [_match(each, pairings.get(each), at in restoring) for at, each in enumerate(entries)]
    matches = [
        Match(each.entry) if at in strangers and each.is_a_guess else each
        for at, each in enumerate(_with_known_players(event.venue, matches, bookings))
    ]
    seats = _Seats.of(matches, earlier)
    matches = _with_look_alikes(matches, bookings, seats.own_rows)
    matches = [_with_guests(event, each, seats, at in restoring) for at, each in enumerate(matches)]
    unread = [each.would_be for each in skipped if each.would_be]
    return _with_the_unlisted(event, matches, earlier, unread)


def known_players(venue: Venue) -> QuerySet[Player]:
    """Return the venue's named players, the most regular first."""
    unnamed = Ticket.objects.filter(unnamed=True, player__venue=venue).values("player")
    players = venue.players.exclude(pk__in=unnamed).annotate(nights=Count("tickets__checked_in_at"))
    return players.filter(is_erased=False).order_by("is_duplicate", "-nights", "created_at")


def _match(entry: Listed, pairing: Pairing | None, is_restored: bool) -> Match:
    if pairing is None:
        return Match(entry)
    ticket, earlier = pairing.ticket, pairing.earlier
    if ticket:
        return Match(entry, ticket.player, ticket, earlier=earlier, is_sure=pairing.is_sure)
    why_gone = earlier.why_gone if earlier and not is_restored else ""
    return Match(entry, earlier=earlier, why_gone=why_gone)


def _with_known_players(venue: Venue, matches: list[Match], bookings: list[Booking]) -> list[Match]:
    """Return the matches, with each new person paired with a player who has no seat tonight."""
    seated = {each.player_id for one in bookings if one.is_active for each in one.tickets.all()}
    new = [each.entry for each in matches if each.is_new]
    known = pair(
        new, (each for each in known_players(venue) if each.pk not in seated) if new else ()
    )
    return [
        replace(each, player=known.get(each.entry)) if each.is_new else each for each in matches
    ]


def _with_look_alikes(
    matches: list[Match], bookings: list[Booking], on_the_list: Collection[Ticket]
) -> list[Match]:
    """Return the matches, pointing out each new name or guest that is like another booker."""
    others = [e.name for e in bookings if e.is_active and e.own_ticket not in on_the_list]
    alike = find_look_alikes((each.entry.name for each in matches if each.is_new), others)
    bookers = {search_key(each.name) for each in bookings if each.is_active}
    bookers |= {search_key(each.entry.name) for each in matches if each.is_new}
    return [
        replace(
            each,
            looks_like=alike.get(each.entry.name, ""),
            booked_twice=tuple(name for name in each.entry.guests if search_key(name) in bookers),
        )
        for each in matches
    ]


@dataclass(frozen=True, slots=True)
class _Seats:
    """This says which of an event's tickets the lists account for."""

    own_rows: set[Ticket]
    imported: set[Ticket]  # An import added these to their parties.
    of_listed_parties: set[Ticket]

    @classmethod
    def of(cls, matches: Sequence[Match], earlier: Sequence[Earlier]) -> "_Seats":
        listed = [each.earlier for each in matches if each.earlier]
        return cls(
            {each.ticket for each in matches if each.ticket},
            {e.ticket for party in earlier for e in party.guests if e.ticket and e.is_imported},
            {each.ticket for party in listed for each in party.guests if each.ticket},
        )

    def on_no_list(self, party: Sequence[Ticket], *, only_by_name: bool) -> list[GuestSeat]:
        """Return a party's seats that a listed guest may turn out to have.

        Those that she added after an earlier list are besides its guests, so they are only taken
        to be a listed guest's by their names.
        """
        free = [e for e in party if e not in self.of_listed_parties and e not in self.own_rows]
        if only_by_name:
            return [GuestSeat(ANOTHER_GUEST, e, e in self.imported) for e in free if not e.unnamed]
        return [GuestSeat("", each, each in self.imported) for each in free]


def _with_guests(event: Event, match: Match, seats: _Seats, is_restored: bool) -> Match:
    """Return the match with what becomes of her guests."""
    names, earlier = match.entry.guests, match.earlier
    if match.is_new and earlier and earlier.is_handed_on:
        # Her guests stayed with the one who took her seat.
        return replace(match, guests=GuestChanges([Guest(name, Step.LEAVE_OUT) for name in names]))
    if not (booking := match.booking):
        return match
    party = [each for each in booking.tickets.all() if each.position and each != match.ticket]
    before = [each for each in earlier.guests if each.ticket or not is_restored] if earlier else []
    if earlier and earlier.origin.details.get(HAS_GUESTS) and not match.entry.says_her_guests:
        kept = [Guest("", Step.KEEP, each.ticket) for each in earlier.guests if each.ticket]
        return replace(match, guests=GuestChanges(kept, is_left_alone=True))
    others = seats.on_no_list(party, only_by_name=bool(earlier))
    changes = compare_guests(event.pk, names, before, others, seats.own_rows)
    return replace(match, guests=changes, listed_guests=frozenset(seats.own_rows & set(party)))


def _with_the_unlisted(
    event: Event, matches: list[Match], earlier: Sequence[Earlier], unread: Sequence[Listed]
) -> Comparison:
    """Return the comparison, with the parties of earlier lists that this one does not have."""
    comparison = Comparison(matches, [])
    claimed = {each.ticket for each in matches}
    claimed |= {guest.ticket for each in matches for guest in each.guests.guests}
    # Another site can use the same number, so an order counts only if one of its people is back.
    orders = {e.earlier.marks.order for e in matches if e.earlier and e.is_on_the_same_order}
    for party in _missing(event, matches, earlier, unread):
        booking, ticket = party.booking, party.ticket
        if not booking.imported or ticket in claimed or (ticket and ticket.position):
            if guests := [each for each in party.imported_guests if each not in claimed]:
                comparison.unlisted_guests.setdefault(booking, []).extend(guests)
        elif not _is_unused(booking):
            comparison.in_use.append(booking)
        else:
            is_out = party.marks.order in orders
            (comparison.left_their_order if is_out else comparison.unlisted).append(booking)
    return comparison


def _missing(
    event: Event, matches: list[Match], earlier: Sequence[Earlier], unread: Sequence[Listed]
) -> list[Earlier]:
    """Return the earlier parties that still have seats and have no row on this list, by name."""
    listed = {each.earlier for each in matches}
    marks = (marks_of(event, each) for each in unread)
    spared = {each.plain_name or each.email for each in marks} - {""}
    missing = [each for each in earlier if each not in listed and not each.why_gone]
    missing = [each for each in missing if not {each.marks.plain_name, each.marks.email} & spared]
    return sorted(missing, key=lambda each: each.booking.name)


def _is_unused(booking: Booking) -> bool:
    taken = sum(each.amount for each in booking.takings.all())
    return not (taken or booking.has_card_money or any(map(is_in_use, booking.tickets.all())))
