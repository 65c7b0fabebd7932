"""Let people unsubscribe in one click (RFC 8058). The link is signed, so it needs no session."""

from django.core import signing
from django.urls import reverse

from core.venues.models import Venue

SALT = "headtable.unsubscribe"


def unsubscribe_path(venue: Venue, email: str) -> str:
    token = signing.Signer(salt=SALT, sep=".").sign_object([venue.pk.hex, email])
    return reverse("unsubscribe", args=[token])


def has_unsubscribed(venue: Venue, email: str) -> bool:
    return venue.unsubscribed.filter(email=email).exists()
