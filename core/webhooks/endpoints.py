"""Add, test and remove a venue's webhook endpoints."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.crypto import encrypt
from core.refusal import Invalid
from core.venues.locks import lock_venue
from core.venues.models import Venue
from core.webhooks.emitting import send_webhooks_to
from core.webhooks.log_actions import ADDED, REMOVED, TESTED
from core.webhooks.models import MAX_ENDPOINTS, Endpoint
from core.webhooks.posting import Unreachable, public_address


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
    send_webhooks_to([endpoint], "test", [{}])
    record(by, TESTED, endpoint.venue, server=urlsplit(endpoint.url).hostname)


@transaction.atomic
def remove_endpoint(endpoint: Endpoint, *, by: User) -> None:
    """Delete the endpoint with its secret and its deliveries."""
    if Endpoint.objects.filter(pk=endpoint.pk).delete()[0]:
        record(by, REMOVED, endpoint.venue, server=urlsplit(endpoint.url).hostname)
