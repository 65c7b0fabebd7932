"""Invite people to an event that nobody else may see."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event, Invitation
from core.outbox.jobs import enqueue
from core.players.names import name_key
from core.refusal import Refused
from core.ui.links import site_url


@transaction.atomic
def invite(event: Event, people: Iterable[tuple[str, str]]) -> list[Invitation]:
    """Invite people, email those with an address, and return the new invitations.

    Each person is a name and an address, either of which may be empty. Nobody is invited twice.
    """
    event = lock_event(event.pk)
    if event.is_draft or not event.is_ahead:
        raise Refused(
            "booking_closed", _("Only a published night that is still to come can invite.")
        )
    known = {(name_key(each.name), each.email) for each in event.invitations.all()}
    invited = []
    for name, email in people:
        if (name_key(name), email) not in known:
            known.add((name_key(name), email))
            invited.append(event.invitations.create(name=name, email=email))
    for each in invited:
        if each.email:
            arguments = {"invitation_id": str(each.pk), "site": site_url()}
            enqueue("events.mail_invitation", venue_id=event.venue_id, at=None, **arguments)
    return invited
