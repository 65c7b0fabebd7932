"""Find who on a list has a seat already, and who has played here before."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking, Ticket
from bookings.rosters.roster import Listed
from core.players.models import Player
from core.players.names import search_key
from core.venues.models import Venue


@dataclass(frozen=True, slots=True)
class Match:
    """A match is one listed party, with the known player and the ticket that seem to be hers."""

    entry: Listed
    player: Player | None = None
    ticket: Ticket | None = None  # The seat, or the place in line, that she has at this event.
    listed_guests: frozenset[Ticket] = frozenset()  # Those of her party who have their own rows.

    @property
    def is_a_guess(self) -> bool:
        """Return whether only the name is the same, so that it may be someone else."""
        is_sure = (
            self.player
            and self.entry.email == self.player.email
            and (self.entry.email or self.ticket)
        )
        return bool(self.player and not is_sure)

    @property
    def spare(self) -> list[Ticket]:
        """Return the guests' tickets that a smaller party would give up, in the order they go."""
        party = self.ticket.booking.tickets.all() if self.ticket else []
        spare = [
            each
            for each in party
            if each.position and not _is_in_use(each) and each not in self.listed_guests
        ]
        return sorted(spare, key=lambda each: (not each.unnamed, -each.position))

    @property
    def change(self) -> int:
        """Return how many seats her party gains.

        A booking that she made here is hers to resize, so it gains none.
        """
        if self.ticket is None:
            return self.entry.seats
        booking = self.ticket.booking
        if not booking.imported or self.ticket.position:
            return 0
        return max(self.entry.seats + len(self.listed_guests) - booking.seats, -len(self.spare))

    @property
    def label(self) -> str:
        """Return the words on her badge in the preview."""
        if self.ticket:
            return _("Has a seat") if self.ticket.booking.is_confirmed else _("Off the waitlist")
        return _("Returning") if self.player else _("New")

    @property
    def badge_class(self) -> str:
        if self.ticket:
            return "" if self.ticket.booking.is_confirmed else "gold"
        return "good"


@dataclass(frozen=True, slots=True)
class Comparison:
    """A comparison sets a list against an event's bookings."""

    matches: list[Match]
    unlisted: list[Booking]  # From an earlier import, and not in this one.

    @property
    def new(self) -> list[Match]:
        return [each for each in self.matches if each.ticket is None]

    @property
    def to_seat(self) -> set[Booking]:
        """Return the bookings that are not confirmed here, but have a ticket from elsewhere."""
        return {
            each.ticket.booking
            for each in self.matches
            if each.ticket and not each.ticket.booking.is_confirmed
        }


def compare(event: Event, entries: Sequence[Listed], strangers: Collection[int] = ()) -> Comparison:
    """Match a list with an event's bookings and the venue's players.

    `strangers` are the places in `entries` of those who only share someone's name.
    """
    bookings = [
        each for each in event.bookings.prefetch_related("tickets__player") if each.is_active
    ]
    matches = [
        Match(each.entry) if at in strangers and each.is_a_guess else each
        for at, each in enumerate(_match_entries(event.venue, entries, bookings))
    ]
    matches = _with_listed_guests(matches)
    return Comparison(matches, _unlisted_bookings(bookings, matches))


def _match_entries(venue: Venue, entries: Sequence[Listed], bookings: list[Booking]) -> list[Match]:
    """Match each entry with a ticket of these bookings, or else with a player known here."""
    tickets = {each.player: each for booking in bookings for each in booking.tickets.all()}
    # Guests come last, so that a booker is found before her namesake in someone else's party.
    seated = pair(entries, sorted(tickets, key=lambda player: tickets[player].position))
    seated |= _pair_corrected_entries(entries, seated, tickets)
    others = [entry for entry in entries if entry not in seated]
    returning = pair(others, (each for each in known_players(venue) if each not in tickets))
    return [
        Match(entry, seated[entry], tickets[seated[entry]])
        if entry in seated
        else Match(entry, returning.get(entry))
        for entry in entries
    ]


def _with_listed_guests(matches: list[Match]) -> list[Match]:
    """Return the matches, each with the guests of her party who have rows of their own."""
    own_rows = {each.ticket for each in matches if each.ticket and each.ticket.position}
    return [
        replace(
            each, listed_guests=frozenset(own_rows.intersection(each.ticket.booking.tickets.all()))
        )
        if each.ticket
        else each
        for each in matches
    ]


def _unlisted_bookings(bookings: list[Booking], matches: list[Match]) -> list[Booking]:
    """Return the unused bookings of an earlier import that the list no longer has, by name."""
    listed = {each.ticket.booking for each in matches if each.ticket}
    unlisted = [
        each for each in bookings if each.imported and each not in listed and _is_unused(each)
    ]
    return sorted(unlisted, key=lambda each: each.name)


def known_players(venue: Venue) -> QuerySet[Player]:
    """Return the venue's named players, the most regular first."""
    unnamed = Ticket.objects.filter(unnamed=True, player__venue=venue).values("player")
    players = venue.players.exclude(pk__in=unnamed).annotate(nights=Count("tickets__checked_in_at"))
    return players.filter(is_erased=False).order_by("is_duplicate", "-nights", "created_at")


def pair(entries: Sequence[Listed], players: Iterable[Player]) -> dict[Listed, Player]:
    """Pair entries with players, first by name and address.

    The rest are paired by name, where one of the two has no address.
    """
    namesakes = defaultdict(list)
    for player in players:
        namesakes[player.name_key].append(player)
    paired: dict[Listed, Player] = {}
    for exactly in (True, False):
        for entry in entries:
            name, email = entry.identity
            for player in namesakes[name] if entry not in paired else []:
                if player.email == email if exactly else not (email and player.email):
                    paired[entry] = player
                    namesakes[name].remove(player)
                    break
    return paired


def _pair_corrected_entries(
    entries: Sequence[Listed], seated: dict[Listed, Player], tickets: dict[Player, Ticket]
) -> dict[Listed, Player]:
    """Pair the entries of an earlier import whose address or accents have since been corrected."""
    found = set(seated.values())
    left = {
        search_key(player.name): player
        for player, ticket in tickets.items()
        if ticket.booking.imported and not ticket.position and player not in found
    }
    return {
        entry: player
        for entry in entries
        if entry not in seated and (player := left.pop(search_key(entry.name), None))
    }


def _is_unused(booking: Booking) -> bool:
    return not any(map(_is_in_use, booking.tickets.all()))


def _is_in_use(ticket: Ticket) -> bool:
    return ticket.checked_in_at is not None or ticket.paid is not None
