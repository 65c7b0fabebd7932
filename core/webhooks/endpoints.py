"""Add, test, pause and remove a venue's webhook endpoints."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.crypto import encrypt
from core.outbox.jobs import enqueue
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue
from core.webhooks.emitting import queue_deliveries, send_webhooks_to
from core.webhooks.log_actions import ADDED, REMOVED, RESUMED, TESTED
from core.webhooks.models import MAX_ENDPOINTS, Endpoint
from core.webhooks.posting import Unreachable, public_address

MAIL_OF_PAUSE = "webhooks.mail_of_pause"


def add_endpoint(venue: Venue, url: str, *, by: User | None = None) -> Endpoint:
    """Add an endpoint at a public address, or return the one that has this URL already.

    Its address is checked again at each delivery, since a name can be pointed elsewhere.
    """
    try:
        public_address(url)
    except Unreachable as error:
        raise Invalid("url", str(error)) from error
    if urlsplit(url).username:
        raise Invalid("url", _("Leave the name and password out. Check the signature instead."))
    with transaction.atomic():
        lock_venue(venue.pk)
        if venue.endpoints.exclude(url=url).count() >= MAX_ENDPOINTS:
            raise Invalid(
                "url", _("A venue can have at most %(most)s webhooks.") % {"most": MAX_ENDPOINTS}
            )
        secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
        sealed = {"sealed_secret": encrypt(secret)}
        endpoint, is_new = venue.endpoints.get_or_create(url=url, defaults=sealed)
        if is_new:
            record(by, ADDED, venue, server=urlsplit(url).hostname)
        return endpoint


@transaction.atomic
def send_test(endpoint: Endpoint, *, by: User) -> None:
    if endpoint.paused_at:
        raise Refused("webhook_paused", _("This webhook is paused. Resume it first."))
    send_webhooks_to([endpoint], "test", [{}])
    record(by, TESTED, endpoint.venue, server=urlsplit(endpoint.url).hostname)


@transaction.atomic
def remove_endpoint(endpoint: Endpoint, *, by: User) -> None:
    """Delete the endpoint with its secret and its deliveries."""
    if Endpoint.objects.filter(pk=endpoint.pk).delete()[0]:
        record(by, REMOVED, endpoint.venue, server=urlsplit(endpoint.url).hostname)


@transaction.atomic
def pause(endpoint: Endpoint) -> None:
    """Stop calling an endpoint, and tell the owner. Its messages wait for `resume`."""
    if Endpoint.objects.filter(pk=endpoint.pk, paused_at=None).update(paused_at=timezone.now()):
        which = {"endpoint_id": str(endpoint.pk), "site": site_url()}
        enqueue(MAIL_OF_PAUSE, venue_id=endpoint.venue_id, at=None, **which)


@transaction.atomic
def resume(endpoint: Endpoint, *, by: User) -> None:
    """Call a paused endpoint again, starting with the messages that have waited."""
    paused = Endpoint.objects.filter(pk=endpoint.pk).exclude(paused_at=None)
    if paused.update(paused_at=None, rests_until=None):
        waiting = endpoint.deliveries.filter(delivered=False)
        waiting.update(attempts=0)
        queue_deliveries(endpoint.venue_id, waiting.order_by("at"))
        record(by, RESUMED, endpoint.venue, server=urlsplit(endpoint.url).hostname)
