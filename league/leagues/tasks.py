"""These jobs mail a league's new admin, and set who sees a new venue's rankings."""

from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import User
from core.outbox.jobs import job
from core.venues.emails import send_note
from core.venues.models import Venue
from league.leagues.administration import house_league, lock_league, set_public
from league.leagues.models import League


@job("leagues.mail_admin", gettext_lazy("Writing to a league’s new admin"))
def mail_admin(league_id: str, user_id: str, site: str) -> None:
    if league := League.objects.filter(pk=league_id, admins=UUID(user_id)).first():
        subject = _("You are an admin of %(league)s") % {"league": league.title}
        text = _("Sign in with this address to set up its seasons and correct its nights.")
        to, path = User.objects.get(pk=user_id).email, reverse("manage_league", args=[league.pk])
        send_note(league.venue, to, subject, text, site, path)


@job("leagues.set_publishing", gettext_lazy("Setting who sees the standings"), on="venue.opened")
def set_publishing(venue: str, by: str, publish: str) -> None:
    """Apply what the form for a new venue was told about its rankings, unless that has changed."""
    found, user = Venue.objects.filter(pk=venue).first(), User.objects.filter(pk=by).first()
    if found and publish in ("yes", "no"):
        with transaction.atomic():
            if (league := lock_league(house_league(found))).must_ask_to_publish:
                set_public(league, publish == "yes", by=user)
