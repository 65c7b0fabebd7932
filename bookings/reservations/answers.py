"""Read, check and change the answers that a party gave to its event's questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations import log_actions
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import Party
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid, Refused


class Answer(NamedTuple):
    who: str  # A guest's name, or "" for an answer that is for the whole party.
    question: str
    answer: str


def answers_of(booking: Booking) -> list[Answer]:
    """Return the party's own answers, and then each guest's, starting with the booker.

    It makes no query if `tickets__player` is prefetched.
    """
    rows = [Answer("", *each) for each in booking.answers.items()]
    for ticket in booking.tickets.all():
        rows += [Answer(ticket.player.name, *each) for each in ticket.answers.items()]
    return rows


def check_answers(event: Event, party: Party, *, by_staff: bool = False) -> None:
    """Raise `Invalid` unless a new party's answers fit the event's questions.

    Staff may skip a required question, and so may a guest who has no name yet.
    """
    for_party = [each for each in event.asked if not each.each_guest]
    for_each = [each for each in event.asked if each.each_guest]
    if len(party.guest_answers) > party.seats:
        raise Invalid("guest_answers", _("There are more answers than people."))
    people = [*party.guest_answers, *[()] * (party.seats - len(party.guest_answers))]
    for field, asked, given, name in [
        ("answers", for_party, dict(party.answers), party.name),
        *(
            ("guest_answers", for_each, dict(hers), name)
            for hers, name in zip(people, (party.name, *party.guests), strict=True)
        ),
    ]:
        if stray := given.keys() - {each.text for each in asked}:
            reason = _("Each key must be one of the event's questions.")
            if stray <= set(event.questions):
                reason = _("Use guest_answers for what is asked of each guest, and only for that.")
            raise Invalid(field, reason)
        for each in asked:
            each.check_answer(given.get(each.text, ""), field, may_skip=by_staff or not name)


def lacks_answers(booking: Booking, tickets: Sequence[Ticket], *, as_booker: bool) -> bool:
    """Return whether a required question has no answer for these seats, or for the party."""
    return any(
        any(each.text not in ticket.answers for ticket in tickets)
        if each.each_guest
        else as_booker and each.text not in booking.answers
        for each in booking.event.asked
        if each.required
    )


@transaction.atomic
def change_answers(
    booking: Booking, changes: Mapping[UUID | None, Mapping[str, str]], *, by: User | None = None
) -> None:
    """Change these answers, by ticket id. The party's own are under None, and "" removes one."""
    lock_booking(booking)
    if not (booking.is_active and (booking.event.is_ahead or by)):
        raise Refused("booking_closed", _("These answers can no longer be changed. Ask the host."))
    if not any(changes.values()):
        return
    for ticket in booking.tickets.filter(pk__in=[pk for pk, new in changes.items() if pk and new]):
        ticket.answers = {q: a for q, a in {**ticket.answers, **changes[ticket.pk]}.items() if a}
        ticket.save(update_fields=["answers"])
    booking.answers = {q: a for q, a in {**booking.answers, **changes.get(None, {})}.items() if a}
    booking.save(update_fields=["answers", "updated_at"])
    record(by, log_actions.ANSWERS_CHANGED, booking, name=booking)
