"""Find what a list changes about a party besides its guests: her name, address, money and so on."""

from dataclasses import dataclass, field

from bookings.events.models import MAX_PRICE, Event
from bookings.reservations.models import Ticket
from bookings.rosters.headings import ANSWER, ColumnKind
from bookings.rosters.matching import Match
from bookings.rosters.origins import detail_marks, marks_of
from bookings.rosters.roster import Listed
from core.players.names import name_key
from core.ui.money import minor_units


@dataclass(frozen=True, slots=True)
class Details:
    """These are the details that importing changes. One that stays is None."""

    name: str | None = None
    email: str | None = None
    has_paid: bool | None = None
    table: str | None = None
    answers: dict[str, str] = field(default_factory=dict)  # An empty one is removed.

    def __bool__(self) -> bool:
        changes = (self.name, self.email, self.has_paid, self.table)
        return bool(self.answers) or any(each is not None for each in changes)


def changed_details(event: Event, match: Match) -> Details:
    """Return the details that differ from the last list's, and also from what she has here.

    So a correction that was made here stays, until the list changes that same thing.
    """
    entry, ticket = match.entry, match.ticket
    if not ticket:
        return Details()
    before = match.earlier.origin.details if match.earlier else {}
    news = {
        kind for kind, mark in detail_marks(event.pk, entry).items() if before.get(kind) != mark
    }
    here = {**({} if ticket.position else ticket.booking.answers), **ticket.answers}
    answers = {
        question: answer
        for question, answer in answers_given(event, entry).items()
        if ANSWER + question in news and answer != here.get(question, "")
        if ANSWER + question in before or question not in here
    }
    seats = [ticket, *(each.ticket for each in match.guests.guests if each.ticket)]
    is_repaid = ColumnKind.PAID in news and _changes_money(event, match, seats)
    gives_a_table = entry.table or ColumnKind.TABLE in entry.gives
    table = entry.table if gives_a_table and any(e.table != entry.table for e in seats) else None
    name, email = _name_and_email(event, match, ticket)
    return Details(name, email, entry.has_paid if is_repaid else None, table, answers)


def answers_given(event: Event, entry: Listed) -> dict[str, str]:
    """Return her answers by question, each spelled as its choice is if it is one."""
    answers = {}
    for question in event.asked:
        if (answer := entry.details.get(ANSWER + question.text)) is not None:
            choices = {name_key(each): each for each in question.choices}
            answers[question.text] = choices.get(name_key(answer), answer)
    return answers


def shares_of(event: Event, entry: Listed, seats: int) -> list[int | None]:
    """Return what each of a party's seats was paid elsewhere, or None if the list does not say."""
    if entry.amount is None:
        return [None] * seats
    each, rest = divmod(min(minor_units(entry.amount, event.currency), MAX_PRICE), seats)
    return [each + rest, *[each] * (seats - 1)]


def is_unpaid(ticket: Ticket) -> bool:
    return ticket.paid is None and not ticket.part_paid


def seats_to_pay_for(match: Match) -> int:
    """Return how many of a listed party's seats the door will ask to pay, after the import."""
    entry, ticket = match.entry, match.ticket
    if entry.has_paid or match.why_gone:
        return 0
    seats = [ticket] if ticket else []
    if ticket and not ticket.position:
        seats = [each for each in ticket.booking.tickets.all() if each not in match.listed_guests]
    if ColumnKind.PAID in entry.gives:
        seats = [each for each in seats if not each.is_paid_elsewhere]  # The row takes that back.
    return max(entry.seats - sum(each.paid is not None for each in seats), 0)


def _changes_money(event: Event, match: Match, seats: list[Ticket]) -> bool:
    entry, size = match.entry, 1 + len(match.guests.guests)
    elsewhere = [each for each in seats if each.is_paid_elsewhere]
    if not entry.has_paid:
        return bool(elsewhere)
    return any(map(is_unpaid, seats)) or any(
        each.paid_elsewhere != shares_of(event, entry, size)[0] for each in elsewhere[:1]
    )


def _name_and_email(event: Event, match: Match, ticket: Ticket) -> tuple[str | None, str | None]:
    """Return her new name and her new address. A booking that was made here keeps its own."""
    entry, booking = match.entry, ticket.booking
    if not (booking.imported and match.earlier) or ticket.position:
        return None, None
    now, before = marks_of(event, entry), match.earlier.marks
    is_renamed = now.name != before.name and name_key(entry.name) != name_key(booking.name)
    is_readdressed = entry.says_her_address and now.email != before.email
    email = entry.email if is_readdressed and entry.email != booking.email else None
    return entry.name if is_renamed else None, email
