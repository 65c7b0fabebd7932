"""This job mails invitations to new staff."""

from django.utils.translation import gettext, gettext_lazy

from core.mail.composing import compose
from core.outbox.jobs import job
from core.venues.models import Membership
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path


@job("venues.mail_invitation", gettext_lazy("Inviting staff"))
def mail_invitation(membership_id: str, by: str, site: str) -> None:
    membership = Membership.objects.filter(pk=int(membership_id)).first()
    if membership is None or has_unsubscribed(membership.venue, membership.user.email):
        return
    venue, email = membership.venue, membership.user.email
    compose(
        email,
        gettext("Join the staff of %(venue)s") % {"venue": venue.name},
        "venues/mail/invitation",
        {"venue": venue, "role": membership.get_role_display(), "by": by, "site": site},
        sender=venue.name,
        unsubscribe=site + unsubscribe_path(venue, email),
    ).send()
