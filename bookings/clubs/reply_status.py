"""Work out where each member stands for one night.

It is read from the tickets, so replies and tickets always agree.
"""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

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
    """A standing is one member's reply for one night, with her ticket if she has had one."""

    member: Member
    reply: Reply
    ticket: Ticket | None

    @property
    def booking(self) -> Booking | None:
        """Return the booking that she has now, if any."""
        return self.ticket.booking if self.ticket and self.ticket.booking.is_active else None

    @property
    def paid_for(self) -> Booking | None:
        """Return a booking that she gave up, if the club still has its money."""
        ticket = self.ticket
        return (
            ticket.booking
            if ticket and ticket.paid and not (ticket.position or self.booking)
            else None
        )

    @property
    def said_yes(self) -> bool:
        return self.reply is Reply.YES

    @property
    def said_no(self) -> bool:
        return self.reply is Reply.NO

    @property
    def waits_for_a_seat(self) -> bool:
        """Return whether she is in line, or is a substitute who has yet to be lined up."""
        is_unasked_substitute = self.reply is Reply.NOT_ASKED and not self.member.is_regular
        return self.reply is Reply.IN_LINE or is_unasked_substitute

    @property
    def could_fill_in(self) -> bool:
        """Return whether she is a substitute with no seat, and no offer of one."""
        return not self.member.is_regular and self.reply not in (Reply.YES, Reply.ASKED)

    @property
    def may_bring_a_dish(self) -> bool:
        """Return whether she is coming, or is a regular who has not said no."""
        return self.said_yes or (self.member.is_regular and not self.said_no)

    @property
    def status_for_member(self) -> str:
        """Return the sentence that tells her where she stands, or asks her to answer."""
        if self.said_yes:
            return _("You’re coming.")
        if self.said_no:
            return _("You’re not coming.")
        if self.reply is Reply.TOO_LATE:
            return _("Your offer ran out, and went to the next in line.")
        if self.waits_for_a_seat:
            return _("You’ll be asked if a seat comes free.")
        if self.booking and self.booking.status == Status.OFFERED:
            return _("A seat is free. Can you come?")
        return _("Are you coming?")

    @property
    def status_for_hostess(self) -> str:
        """Return her reply in the words that the hostess reads."""
        return {
            Reply.YES: _("Coming"),
            Reply.ASKED: _("No answer yet"),
            Reply.IN_LINE: _("In line for a seat"),
            Reply.NOT_ASKED: _("Not asked yet"),
            Reply.NO: _("Not coming"),
            Reply.TOO_LATE: _("Did not answer in time"),
        }[self.reply]

    @property
    def seat_button_label(self) -> str:
        """Return the words on the button with which the hostess seats her out of turn."""
        return _("Add a seat") if self.reply is Reply.IN_LINE else _("Seat her")


@dataclass(frozen=True, slots=True)
class Replies:
    """Replies are the standings of all current members for one night, and its guests."""

    standings: list[Standing]
    guests: list[Ticket]  # Those who are coming, and are not members.

    def of(self, member: Member) -> Standing:
        return next(each for each in self.standings if each.member == member)

    def who(self, reply: Reply) -> list[Standing]:
        """Return the standings of those who have this reply."""
        return [each for each in self.standings if each.reply is reply]

    @property
    def regulars(self) -> list[Standing]:
        return [each for each in self.standings if each.member.is_regular]

    @property
    def substitutes(self) -> list[Standing]:
        return [each for each in self.standings if not each.member.is_regular]

    @property
    def coming(self) -> list[str]:
        """Return the names of everyone who is coming, members first."""
        return [each.member.name for each in self.who(Reply.YES)] + self.guest_names

    @property
    def guest_names(self) -> list[str]:
        return [each.player.name for each in self.guests]

    @property
    def regulars_to_answer(self) -> list[Member]:
        waited_for = (Reply.ASKED, Reply.NOT_ASKED)
        return [each.member for each in self.regulars if each.reply in waited_for]

    @property
    def ids_to_answer(self) -> str:
        """Return the ids of the regulars who have yet to answer, for the button that seats them."""
        return " ".join(str(each.pk) for each in self.regulars_to_answer)

    @property
    def regulars_asked(self) -> list[str]:
        """Return the names of the regulars who have yet to answer."""
        return [each.name for each in self.regulars_to_answer]

    @property
    def substitutes_asked(self) -> list[str]:
        """Return the names of the substitutes who have a seat to answer for."""
        return [each.member.name for each in self.substitutes if each.reply is Reply.ASKED]

    @property
    def open_offer(self) -> Booking | None:
        """Return the offer, of the substitute furthest down the list, that has no answer yet."""
        bookings = (each.booking for each in self.substitutes)
        offers = [e for e in bookings if e and e.status == Status.OFFERED and e.unasked]
        return max(offers, key=lambda each: each.place or 0, default=None)

    @property
    def not_asked(self) -> list[Standing]:
        return self.who(Reply.NOT_ASKED)


def replies_to(event: Event) -> Replies:
    """Return every current member's reply for an event.

    Any ticket in her name counts as hers, as when someone hands her a seat or brings her along.
    """
    tickets = Ticket.objects.filter(booking__event=event).select_related("player", "booking")
    best_last = sorted(tickets, key=_ticket_priority)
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
        standings, [each for each in best_last if each.booking.is_confirmed and each not in members]
    )


def _ticket_priority(ticket: Ticket) -> tuple[bool, bool, float, int]:
    booking = ticket.booking
    return booking.is_confirmed, booking.is_active, booking.created_at.timestamp(), ticket.position
