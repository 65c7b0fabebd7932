"""Where each member stands for one night. It is read from the tickets, so the two always agree."""

from dataclasses import dataclass
from enum import StrEnum

from bookings.clubs.models import Member
from bookings.events.models import Event
from bookings.reservations.models import Booking, Status, Ticket


class Reply(StrEnum):
    YES = "yes"
    ASKED = "asked"  # A seat is kept or offered, and she has yet to answer.
    IN_LINE = "in_line"
    NOT_ASKED = "not_asked"
    NO = "no"
    TOO_LATE = "too_late"  # Her offer ran out.


OF_A_STATUS: dict[str, Reply] = {
    Status.CONFIRMED: Reply.YES,
    Status.HELD: Reply.ASKED,
    Status.OFFERED: Reply.ASKED,
    Status.WAITING: Reply.IN_LINE,
    Status.CANCELLED: Reply.NO,
    Status.EXPIRED: Reply.TOO_LATE,
}


@dataclass(frozen=True, slots=True)
class Standing:
    member: Member
    reply: Reply
    ticket: Ticket | None

    @property
    def booking(self) -> Booking | None:
        """The one that she has now."""
        return self.ticket.booking if self.ticket and self.ticket.booking.is_active else None

    @property
    def paid_for(self) -> Booking | None:
        """One that she gave up, and whose money is still here."""
        ticket = self.ticket
        return (
            ticket.booking
            if ticket and ticket.paid and not (ticket.position or self.booking)
            else None
        )


@dataclass(frozen=True, slots=True)
class Replies:
    standings: list[Standing]
    guests: list[Ticket]  # Those who are coming, and are not members.

    def of(self, member: Member) -> Standing:
        return next(each for each in self.standings if each.member == member)

    def who(self, reply: Reply) -> list[Standing]:
        return [each for each in self.standings if each.reply is reply]

    @property
    def regulars(self) -> list[Standing]:
        return [each for each in self.standings if each.member.is_regular]

    @property
    def substitutes(self) -> list[Standing]:
        return [each for each in self.standings if not each.member.is_regular]

    @property
    def coming(self) -> list[str]:
        members = [each.member.name for each in self.who(Reply.YES)]
        return members + [each.player.name for each in self.guests]

    @property
    def regulars_to_answer(self) -> list[Member]:
        waited_for = (Reply.ASKED, Reply.NOT_ASKED)
        return [each.member for each in self.regulars if each.reply in waited_for]

    @property
    def regulars_asked(self) -> list[str]:
        return [each.name for each in self.regulars_to_answer]

    @property
    def substitutes_asked(self) -> list[str]:
        return [each.member.name for each in self.substitutes if each.reply is Reply.ASKED]

    @property
    def not_asked(self) -> list[Standing]:
        return self.who(Reply.NOT_ASKED)


def replies_to(event: Event) -> Replies:
    """A ticket in her name is hers, as when someone hands her a seat or brings her along."""
    tickets = Ticket.objects.filter(booking__event=event).select_related("player", "booking")
    best_last = sorted(tickets, key=_weight)
    by_name = {ticket.player.name_key: ticket for ticket in best_last}
    asked = set(Member.objects.filter(asked_to=event.pk).values_list("pk", flat=True))
    standings = []
    for member in event.venue.members.current():
        ticket = by_name.get(member.player.name_key)
        unbooked = Reply.NO if member.pk in asked else Reply.NOT_ASKED
        is_current = ticket and (ticket.booking.is_active or member.pk in asked)
        reply = OF_A_STATUS[ticket.booking.status] if ticket and is_current else unbooked
        standings.append(Standing(member, reply, ticket))
    members = {each.ticket for each in standings}
    return Replies(
        standings, [each for each in best_last if each.booking.is_live and each not in members]
    )


def _weight(ticket: Ticket) -> tuple[bool, bool, float, int]:
    booking = ticket.booking
    return booking.is_live, booking.is_active, booking.created_at.timestamp(), ticket.position
