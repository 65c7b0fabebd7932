"""This job mails a league's new admin."""

from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import User
from core.outbox.jobs import job
from core.venues.emails import send_note
from league.leagues.models import League


@job("leagues.mail_admin", gettext_lazy("Writing to a league’s new admin"))
def mail_admin(league_id: str, user_id: str, site: str) -> None:
    if league := League.objects.filter(pk=league_id, admins=UUID(user_id)).first():
        subject = _("You are an admin of %(league)s") % {"league": league.title}
        text = _("Sign in with this address to set up its seasons and correct its nights.")
        to, path = User.objects.get(pk=user_id).email, reverse("manage_league", args=[league.pk])
        send_note(league.venue, to, subject, text, site, path)
