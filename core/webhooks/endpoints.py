"""Add a webhook endpoint to a venue."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import transaction
from django.utils.translation import gettext as _

from core.crypto import encrypt
from core.refusal import Invalid
from core.venues.locks import lock_venue
from core.venues.models import Venue
from core.webhooks.models import MAX_ENDPOINTS, Endpoint
from core.webhooks.posting import Unreachable, public_address


def add_endpoint(venue: Venue, url: str) -> Endpoint:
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
        return venue.endpoints.get_or_create(url=url, defaults={"sealed_secret": encrypt(secret)})[
            0
        ]
