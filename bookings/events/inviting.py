"""Invite people to an event that nobody else may see, and withdraw an invitation."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.log_actions import INVITATION_WITHDRAWN, INVITED
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event, Invitation
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue
from core.players.names import name_key
from core.refusal import Refused
from core.ui.links import site_url


@transaction.atomic
def invite(
    event: Event, people: Iterable[tuple[str, str]], *, by: User | None = None
) -> list[Invitation]:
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
            _mail(each, event)
    if invited:
        record(by, INVITED, event, night=night_phrase(event), count=len(invited))
    return invited


@transaction.atomic
def address_invitation(invitation: Invitation, name: str, email: str) -> None:
    """Give an address to an invitation that has none, and email it. Its link stays the same."""
    event = lock_event(invitation.event_id)
    if event.invitations.filter(pk=invitation.pk, email="").update(name=name, email=email):
        _mail(invitation, event)


def _mail(invitation: Invitation, event: Event) -> None:
    arguments = {"invitation_id": str(invitation.pk), "site": site_url()}
    enqueue("events.mail_invitation", venue_id=event.venue_id, at=None, **arguments)


@transaction.atomic
def withdraw_invitation(invitation: Invitation, *, by: User | None = None) -> None:
    """Delete an invitation, so that its link no longer works. A booking made with it stays."""
    event = lock_event(invitation.event_id)
    if event.invitations.filter(pk=invitation.pk).delete()[0]:
        record(by, INVITATION_WITHDRAWN, event, night=night_phrase(event))
