"""Run the jobs that email a club's hostesses and members."""

from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bookings.clubs.models import ClubNight, Member
from bookings.clubs.supplies import checklist
from bookings.events.emails import Letter
from core.mail.composing import compose
from core.outbox.jobs import job
from core.ui.links import has_public_address
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path


@job("clubs.mail_hostess", gettext_lazy("Writing to a hostess"))
def mail_hostess(event_id: str, site: str) -> None:
    night = ClubNight.objects.filter(pk=UUID(event_id)).first()
    hostess = night.hostess if night else None
    if night and hostess and hostess.player.email and night.event.is_ahead:
        Letter(
            subject=_("You are the hostess of %(title)s") % {"title": night.event.title},
            heading=_("It’s your turn to host, %(name)s!") % {"name": hostess.name},
            lines=[
                _("Check that the club’s box has:"),
                *(f"☐ {each.label}" for each in checklist(night)),
            ],
            button=_("Open my club page"),
            path=hostess.get_absolute_url(),
            unasked=True,
        ).send(hostess.player.email, night.event, site)


@job("clubs.mail_link", gettext_lazy("Sending a member her link"))
def mail_link(member_id: str, site: str) -> None:
    member = Member.objects.current().filter(pk=member_id).exclude(player__email="").first()
    if member and not has_unsubscribed(member.venue, member.player.email):
        venue, to = member.venue, member.player.email
        link = site + member.get_absolute_url()
        compose(
            to,
            _("Your link to %(club)s") % {"club": venue.name},
            "clubs/mail/link",
            {"member": member, "link": link, "wifi_only": not has_public_address()},
            sender=venue.name,
            unsubscribe=site + unsubscribe_path(venue, to),
        ).send()
