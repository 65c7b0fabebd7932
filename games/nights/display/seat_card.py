"""Works out what one player's ticket shows once the night has started."""

from dataclasses import dataclass

from bookings.reservations.models import Ticket
from games.nights.house import House
from games.nights.house.counts import shows_extras
from games.nights.models import Card as StoredCard
from games.nights.models import Entrant, Night
from games.nights.storage.cards import extras_of, totals_of
from games.nights.storage.queries import night_by_id
from games.nights.storage.room import Room, TableInPlay, Team
from games.rules.cards import Card, Extras
from games.rules.seating import across, team_of


@dataclass(frozen=True)
class SeatCard:
    """Describes one player's place in a night: her table, her partner and her scorecard."""

    night: Night
    entrant: Entrant | None  # None if the night started without her.
    table: TableInPlay | None = None  # None while she sits out.
    seat: int = 0
    sits_out: bool = False

    @property
    def house(self) -> House:
        return House.stored(self.night.rules)

    @property
    def partner(self) -> str:
        """Return her partner's name as pages show it, or "" if she has no table."""
        return self.table.name(across(self.seat)) if self.table else ""

    @property
    def partner_in_the_api(self) -> str | None:
        """Return her partner's name as a ticket's stream gives it, or None if she has no table."""
        table = self.table
        return table.room.api_name(table.chairs[across(self.seat) - 1]) if table else None

    @property
    def partner_is_a_ghost(self) -> bool:
        return self.table is not None and self.table.chairs[across(self.seat) - 1] is None

    @property
    def team(self) -> Team | None:
        return self.table.team(team_of(self.seat)) if self.table else None

    @property
    def opponents(self) -> str:
        """Return the other team's names, or "" if she has no table."""
        return self.table.team(team_of(self.seat + 1)).label if self.table else ""

    @property
    def final_winner(self) -> int | None:
        """Return the team that won at her table, once the table is done."""
        return self.table.state.winner if self.table and self.table.state.is_done else None

    @property
    def card(self) -> Card:
        """Return her final scorecard, or else her totals from the closed rounds."""
        if self.entrant is None:
            return Card()
        if final := StoredCard.objects.filter(entrant=self.entrant).first():
            return final.card
        return totals_of(self.entrant.round_cards.all()).get(self.entrant.pk, Card())

    @property
    def extras(self) -> Extras:
        """Return her extras, as for `card`. Most houses show none."""
        if self.entrant is None or not shows_extras(self.house):
            return {}
        if final := StoredCard.objects.filter(entrant=self.entrant).first():
            return dict(final.extras)
        return extras_of(self.entrant.round_cards.all()).get(self.entrant.pk, {})


def seat_card_of(ticket: Ticket) -> SeatCard | None:
    """Return the seat card for a ticket, or None if its night has not started."""
    night = night_by_id.first(ticket.booking.event_id)
    if night is None or night.is_planned or ticket.booking.is_supporter:
        return None
    entrant = night.entrants.filter(player=ticket.player_id).first()
    seat = night.round.seats.filter(entrant=entrant).first() if night.is_playing else None
    if seat is None or seat.table is None or seat.number is None:
        return SeatCard(night, entrant, sits_out=seat is not None)
    (table,) = Room.load(night, night.tables.get(number=seat.table)).tables
    return SeatCard(night, entrant, table, seat.number)
