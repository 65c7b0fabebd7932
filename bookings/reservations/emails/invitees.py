"""Tell those who are invited, and have not booked, when a night moves or is off or on again."""

from django.utils.translation import gettext as _

from bookings.events.emails import Letter
from bookings.events.models import Event, Invitation
from bookings.reservations.emails.audience import invitations_to_tell
from bookings.reservations.emails.content import news_of, titled
from bookings.reservations.emails.notices import Notice
from core.outbox.jobs import enqueue_each

MAIL_INVITEE = "reservations.mail_invitee"


def email_invitees(event: Event, notice: Notice, site: str) -> None:
    """Queue an email to each of the event's `invitations_to_tell`."""
    ids = invitations_to_tell([event]).values_list("pk", flat=True)
    each = ({"invitation_id": str(pk), "notice": notice.value, "site": site} for pk in ids)
    enqueue_each(MAIL_INVITEE, event.venue_id, each)


def letter_to_invitee(invitation: Invitation, notice: Notice) -> Letter | None:
    """Return the email for a notice, or None if the notice no longer applies."""
    event = invitation.event
    if not (event.is_cancelled if notice is Notice.CALLED_OFF else event.is_ahead):
        return None
    subject, heading, *lines = news_of(event, notice)
    if not event.is_cancelled:
        lines.append(_("You are still invited, and your link is the same."))
    return Letter(
        subject=subject % {"title": titled(event)},
        heading=heading,
        lines=list(filter(None, lines)),
        button=_("See the night") if event.is_cancelled else _("Save my seat"),
        path=invitation.get_absolute_url(),
        unasked=True,
    )
