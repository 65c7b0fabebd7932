"""These jobs mail managers about claims, and mail their answers back."""

from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.outbox.jobs import job
from core.venues.emails import email_managers, send_note
from league.people.models import Claim


@job("people.mail_claims", gettext_lazy("Telling managers of a claim"))
def mail_claims(venue: str, site: str) -> None:
    if claim := Claim.objects.filter(venue=UUID(venue), status=Claim.Status.WAITING).first():
        subject = _("A player asks for her history at %(venue)s") % {"venue": claim.venue.name}
        text, path = (
            _("Say which player she is, or refuse."),
            reverse("venue_claims", args=[claim.venue.slug]),
        )
        email_managers(claim.venue, subject, text, site, path)


@job("people.mail_answer", gettext_lazy("Answering a claim"))
def mail_answer(claim_id: str, site: str) -> None:
    if claim := Claim.objects.filter(pk=claim_id).first():
        text = (
            _("Those nights are now in your history.")
            if claim.player
            else _("Staff could not confirm that those nights are yours.")
        )
        subject = _("Your nights at %(venue)s") % {"venue": claim.venue.name}
        send_note(claim.venue, claim.user.email, subject, text, site, reverse("history"))
