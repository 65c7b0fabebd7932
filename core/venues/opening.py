"""Open a venue, and check its settings."""

import secrets
from functools import cache
from zoneinfo import available_timezones

from babel.numbers import is_currency
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid
from core.ui.locales import locales
from core.venues.models import SLUG_LENGTH, Membership, Role, Venue
from core.venues.settings_actions import OPENED


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


def check_may_open(user: User) -> None:
    if not user.can_open_venues:
        raise PermissionDenied(_("Only the site's owner can open a venue here."))


def open_venue(venue: Venue, *, by: User) -> Venue:
    """Save a new venue, which `by` then owns. With no slug, it gets one from its name."""
    check_may_open(by)
    venue.slug = venue.slug.lower() or _free_slug(venue.name)
    check_settings(venue)
    try:
        with transaction.atomic():
            venue.save()
            Membership.objects.create(venue=venue, user=by, role=Role.OWNER)
            record(by, OPENED, venue, name=venue.name)
    except IntegrityError as error:
        raise Invalid("slug", _("Another venue has this web address. Choose another.")) from error
    return venue


def adopt_venue(venue: Venue, name: str, *, by: User) -> None:
    """Give a quick game's venue a name and an owner, under the rule for opening a venue.

    Call it with the venue locked.
    """
    check_may_open(by)
    venue.name, venue.slug, venue.is_quick = name, _free_slug(name), False
    try:
        with transaction.atomic():
            venue.save(update_fields=["name", "slug", "is_quick"])
    except IntegrityError as error:
        raise Invalid("name", _("Someone has just taken this name. Try again.")) from error
    Membership.objects.create(venue=venue, user=by, role=Role.OWNER)


def check_currency(code: str) -> None:
    if not is_currency(code):
        raise Invalid("currency", _("Give a currency's three-letter code, such as USD."))


def check_settings(venue: Venue) -> None:
    """Raise `Invalid` for a bad time zone, currency or locale. It also capitalizes the currency."""
    venue.currency = venue.currency.upper()
    if venue.time_zone not in time_zones():
        raise Invalid("time_zone", _("Name a time zone, such as America/Chicago."))
    check_currency(venue.currency)
    if venue.locale not in locales():
        raise Invalid("locale", _("Name a language and a country, such as en-GB."))
    with_card_payments = Venue.objects.filter(pk=venue.pk).exclude(least_charge=None)
    if with_card_payments.exclude(currency=venue.currency).exists():
        raise Invalid("currency", _("The currency cannot change while Stripe is connected."))


def _free_slug(name: str) -> str:
    slug = slugify(name)[: SLUG_LENGTH - 5].strip("-_") or "venue"
    return f"{slug}-{secrets.token_hex(2)}" if Venue.objects.filter(slug=slug).exists() else slug
