"""Invitations to an event that nobody else may see."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import lock_event
from bookings.events.models import Event, Invitation
from core.outbox.jobs import enqueue
from core.players.names import key_of
from core.refusal import Refused
from core.ui.links import site_url


@transaction.atomic
def invite(event: Event, people: Iterable[tuple[str, str]]) -> list[Invitation]:
    """Each is a name and an address, either of which may be empty. Nobody is invited twice."""
    event = lock_event(event.pk)
    if event.is_draft or not event.is_ahead:
        raise Refused(
            "booking_closed", _("Only a published night that is still to come can invite.")
        )
    known = {(key_of(each.name), each.email) for each in event.invitations.all()}
    invited = []
    for name, email in people:
        if (key_of(name), email) not in known:
            known.add((key_of(name), email))
            invited.append(event.invitations.create(name=name, email=email))
    for each in invited:
        if each.email:
            arguments = {"invitation_id": str(each.pk), "site": site_url()}
            enqueue("events.mail_invitation", venue_id=event.venue_id, at=None, **arguments)
    return invited
