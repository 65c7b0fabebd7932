"""Run the jobs that extend a series and email an invitation."""

from uuid import UUID

from django.utils.translation import gettext, gettext_lazy

from bookings.events.emails import Letter
from bookings.events.models import Invitation, Series
from bookings.events.series import extend_series
from core.outbox.jobs import job


@job("events.top_up_series", gettext_lazy("Adding dates to a series"))
def top_up_series(series_id: str) -> None:
    if Series.objects.filter(pk=series_id).exists():
        extend_series(UUID(series_id))


@job("events.mail_invitation", gettext_lazy("Sending an invitation"))
def mail_invitation(invitation_id: str, site: str) -> None:
    invitation = Invitation.objects.filter(pk=int(invitation_id)).first()
    if invitation and invitation.event.is_ahead:
        Letter(
            subject=gettext("You’re invited to %(title)s") % {"title": invitation.event.title},
            heading=gettext("You’re invited!"),
            lines=[gettext("This link is your own, and books one party.")],
            button=gettext("Save my seat"),
            path=invitation.get_absolute_url(),
            unasked=True,
        ).send(invitation.email, invitation.event, site)
