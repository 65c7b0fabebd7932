"""Say by name what importing a list would change, and what it would leave."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking
from bookings.reservations.party import guest_of
from bookings.rosters.details import Details, changed_details
from bookings.rosters.guest_changes import Step
from bookings.rosters.matching import Comparison, Match


class ChangeKind(StrEnum):
    REMOVED = "removed"
    CHANGED = "changed"
    ADDED = "added"
    LEFT = "left"  # The list differs from what is here, and what is here stays.


@dataclass(frozen=True, slots=True)
class Change:
    """This is what importing does for one person."""

    kind: ChangeKind
    name: str
    text: str
    is_a_new_party: bool = False

    @property
    def label(self) -> str:
        labels = (_("Removed"), _("Changed"), _("Added"), _("No change"))
        return dict(zip(ChangeKind, labels, strict=True))[self.kind]

    @property
    def badge_class(self) -> str:
        return dict(zip(ChangeKind, ("bad", "gold", "good", ""), strict=True))[self.kind]


def changes_in(
    event: Event, comparison: Comparison, cancelling: Collection[UUID] = ()
) -> list[Change]:
    """Return every change, removals first. `cancelling` has the unlisted bookings to cancel."""
    changes = [each for match in comparison.matches for each in _for_a_party(event, match)]
    unlisted = _("She is no longer on the list.")
    for booking in comparison.left_their_order:
        changes += _removals(booking, _("Her order is on the list without her."))
    for booking in comparison.unlisted:
        changes += _removals(booking, unlisted) if booking.pk in cancelling else []
    for booking, tickets in comparison.unlisted_guests.items():
        if booking.pk in cancelling:
            changes += [Change(ChangeKind.REMOVED, each.player.name, unlisted) for each in tickets]
    stays = _("She is no longer on the list, but her party has come or paid here, so it stays.")
    changes += [Change(ChangeKind.LEFT, each.name, stays) for each in comparison.in_use]
    return sorted(changes, key=lambda each: list(ChangeKind).index(each.kind))


def _removals(booking: Booking, why: str) -> list[Change]:
    guest = _("She was with %(name)s, whose booking is canceled.") % {"name": booking.name}
    return [
        Change(ChangeKind.REMOVED, each.player.name, guest if each.position else why)
        for each in booking.tickets.all()
    ]


def _for_a_party(event: Event, match: Match) -> Iterator[Change]:
    name = match.entry.name
    if match.is_new:
        guests = [] if match.guests.guests else match.entry.guest_names()
        for each in (name, *guests):
            yield Change(ChangeKind.ADDED, each, _("She is new on the list."), is_a_new_party=True)
        return
    if match.why_gone:
        text = _("%(why)s, so she is not added again.") % {"why": match.why_gone}
        yield Change(ChangeKind.LEFT, name, text)
    if match.ticket:
        said = list(_details_in_words(match.ticket.booking, changed_details(event, match)))
        said += [] if match.ticket.booking.is_confirmed else [_("She gets a seat.")]
        yield from [Change(ChangeKind.CHANGED, name, " ".join(said))] if said else []
    yield from _for_her_guests(match)


def _details_in_words(booking: Booking, details: Details) -> Iterator[str]:
    if details.name:
        yield _("Her name was %(name)s.") % {"name": booking.name}
    if details.email:
        yield _("Her email is now %(email)s.") % {"email": details.email}
    elif details.email is not None:
        yield _("She no longer has an email.")
    if details.has_paid is not None:
        yield _("She has paid elsewhere.") if details.has_paid else _("She is no longer paid for.")
    if details.table:
        yield _("Her table is now %(table)s.") % {"table": details.table}
    elif details.table is not None:
        yield _("She no longer has a table.")
    for question, answer in details.answers.items():
        words = (
            _("“%(question)s” is now “%(answer)s”.")
            if answer
            else _("“%(question)s” has no answer now.")
        )
        yield words % {"question": question, "answer": answer}


def _for_her_guests(match: Match) -> Iterator[Change]:
    host, guests = {"name": match.entry.name}, match.guests
    unnamed = guest_of(match.entry.name)
    for ticket in guests.dropped:
        text = _("She is no longer listed with %(name)s.") % host
        yield Change(ChangeKind.REMOVED, ticket.player.name, text)
    for ticket in guests.kept:
        text = (
            _("She is no longer listed with %(name)s, but her seat was used or named here.") % host
        )
        yield Change(ChangeKind.LEFT, ticket.player.name, text)
    for guest in guests.guests:
        if guest.step is Step.ADD:
            yield Change(ChangeKind.ADDED, guest.name or unnamed, _("She joins %(name)s.") % host)
        elif guest.step is Step.RENAME and guest.ticket:
            text = _("Her seat was in the name of %(name)s.") % {"name": guest.ticket.player.name}
            yield Change(ChangeKind.CHANGED, guest.name, text)
        elif guest.step is Step.LEAVE_OUT:
            text = _("She is not in the party of %(name)s here, and is not added again.") % host
            yield Change(ChangeKind.LEFT, guest.name or unnamed, text)
