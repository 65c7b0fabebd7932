from datetime import UTC, datetime

import pytest
from babel import localedata
from django.utils.html import strip_tags

from bookings.events.models import Admission
from core.outbox.runner import run_due
from core.ui import dates
from core.ui.locales import conventions, locales
from core.ui.money import format_money
from core.venues.models import Venue

TUESDAY_EVENING = datetime(2027, 3, 10, 1, tzinfo=UTC)  # In Chicago.


def venue(locale, currency="EUR"):
    return Venue(locale=locale, currency=currency, time_zone="America/Chicago")


@pytest.mark.parametrize(
    ("locale", "whole", "short"),
    [
        ("en-US", "Tuesday, March 9, 7:00 PM", "Mar 9, 2027"),
        ("en-GB", "Tuesday 9 March, 19:00", "9 Mar 2027"),
        ("de-DE", "Dienstag, 9. März, 19:00", "9. März 2027"),
        ("fr-FR", "mardi 9 mars, 19:00", "9 mars 2027"),
        ("es-ES", "martes, 9 de marzo, 19:00", "9 mar 2027"),
        ("ja-JP", "3月9日火曜日 19:00", "2027年3月9日"),
    ],
)
def test_dates_are_in_the_venues_zone_and_its_order(locale, whole, short):
    assert dates.full_moment(TUESDAY_EVENING, venue(locale)) == whole
    assert dates.short_date(TUESDAY_EVENING, venue(locale)) == short


@pytest.mark.parametrize(
    ("locale", "currency", "amounts"),
    [
        ("en-US", "USD", "$30 $1,210.50"),
        ("en-CA", "CAD", "$30 $1,210.50"),
        ("en-GB", "GBP", "£30 £1,210.50"),
        ("de-DE", "EUR", "30\xa0€ 1.210,50\xa0€"),
        ("ja-JP", "JPY", "￥3,000 ￥121,050"),
    ],
)
def test_money_is_written_as_there(locale, currency, amounts):
    assert (
        " ".join(format_money(each, venue(locale, currency)) for each in (3000, 121050)) == amounts
    )


@pytest.mark.embedded
def test_every_locale_on_offer_can_write_every_style():
    for locale in locales():
        written = [style(TUESDAY_EVENING, venue(locale)) for style in dates.STYLES.values()]
        assert all(written), locale
        assert "30" in format_money(3000, venue(locale)), locale
    conventions.cache_clear()
    localedata._cache.clear()


def test_pages_and_mail_follow_the_venue(cast, online, mailoutbox, clock):
    changed = cast.owner.api("PATCH", "venues/tap-room/", {"locale": "en-GB", "currency": "GBP"})
    assert changed.json()["locale"] == "en-GB"
    event = cast.event(booked=1, starts_at=TUESDAY_EVENING, entry=Admission.DOOR, price=750)
    run_due()
    for text in (cast.nobody.sees(event.get_absolute_url()), mailoutbox[0].body):
        assert "Tuesday 9 March · 19:00" in strip_tags(text)
        assert "£7.50" in text


@pytest.mark.parametrize("locale", ["en", "xx-YY", "../en-GB"])
def test_an_unknown_locale_is_refused(cast, locale):
    refusal = cast.owner.api("PATCH", "venues/tap-room/", {"locale": locale}).json()
    assert refusal["errors"] == {"locale": ["Name a language and a country, such as en-GB."]}


def test_the_settings_page_keeps_the_currency_while_stripe_is_connected(cast):
    Venue.objects.update(least_charge=50)
    form = {"name": "Tap", "time_zone": "UTC", "locale": "en-US", "accent": "plum"}
    page = cast.owner.sends("/manage/v/tap-room/edit/", form, currency="JPY")
    assert "The currency cannot change while Stripe is connected." in page
    assert Venue.objects.get(slug="tap-room").currency == "USD"
