"""Let anyone follow a public venue by email, once she has confirmed that the address is hers."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.mail.composing import compose
from core.outbox.jobs import enqueue
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue
from league.regulars.models import Follower

BETWEEN_CONFIRMATIONS = timedelta(days=1)
UNCONFIRMED_KEPT_FOR = timedelta(days=7)


@transaction.atomic
def ask_to_follow(venue: Venue, email: str) -> None:
    """Send an address a link to confirm with, unless any venue sent it one in the last day."""
    lock_venue(venue.pk)
    now = timezone.now()
    if not Follower.objects.filter(email=email, asked_at__gt=now - BETWEEN_CONFIRMATIONS).exists():
        follower, _is_new = venue.followers.update_or_create(
            email=email, defaults={"asked_at": now}
        )
        enqueue(
            "regulars.mail_confirmation",
            venue_id=venue.pk,
            at=None,
            follower_id=str(follower.pk),
            site=site_url(),
        )


def mail_confirmation(follower: Follower, site: str) -> None:
    """Mail the link. She may have unsubscribed before, and this is how she comes back."""
    venue = {"venue": follower.venue.name}
    text = _(
        "Someone asked for this address to hear about bunco nights at %(venue)s. If it was you, "
        "open the link and confirm. If not, do nothing, and you will hear no more."
    )
    context = {"text": text % venue, "link": site + follower.get_absolute_url()}
    subject = _("Confirm that you want to follow %(venue)s") % venue
    compose(follower.email, subject, "venues/mail/note", context, follower.venue.name).send()


@transaction.atomic
def set_following(follower: Follower, follows: bool) -> None:
    """Confirm a follower, which also undoes her unsubscribing, or stop her following."""
    Follower.objects.filter(pk=follower.pk).update(confirmed_at=timezone.now() if follows else None)
    if follows:
        follower.venue.unsubscribed.filter(email=follower.email).delete()


def forget_unconfirmed() -> None:
    long_ago = timezone.now() - UNCONFIRMED_KEPT_FOR
    Follower.objects.filter(confirmed_at=None, asked_at__lt=long_ago).delete()
