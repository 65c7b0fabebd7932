"""Test what a venue's new time zone, address or currency does to its nights."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bookings.events.copying import copy_event
from bookings.events.models import Event
from bookings.payments.promos import add_promo
from bookings.reservations.booking import book, cancel
from bookings.reservations.models import Booking
from core.audit.models import LogEntry
from core.outbox.runner import run_due
from core.ui.dates import full_moment
from core.venues.models import Venue
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.rules.presets import PRESETS
from tests.bookings.events.test_series import dates, feed, make
from tests.bookings.open_page import OpenPage, words
from tests.bookings.payments.shop import Shop
from tests.cast import party

pytestmark = pytest.mark.usefixtures("clock", "online")
SETTINGS = "/manage/v/tap-room/edit/"


@pytest.fixture
def nights(cast, mailoutbox):
    """Provide three Tuesdays at seven. Ana has booked two of them, and Bo one."""
    make(cast, "2027-03-09T19:00", "FREQ=WEEKLY;COUNT=3")
    events = list(Event.objects.order_by("starts_at"))
    for event, name in zip(events, ("Ana", "Ana", "Bo"), strict=True):
        book(event, party(name))
    run_due()
    mailoutbox.clear()
    return events


def change(cast, **settings):
    assert cast.owner.api("PATCH", "venues/tap-room/", settings).status_code == 200
    cast.venue.refresh_from_db()
    run_due()


def test_a_new_zone_is_shown_first_and_keeps_seven_at_seven(cast, nights, mailoutbox):
    page = OpenPage(cast.owner, SETTINGS)
    asked = page.send(time_zone="America/Los_Angeles")
    assert "3 coming nights move to America/Los Angeles" in asked
    assert "2 people are told by email" in asked
    run_due()
    assert (Venue.objects.get(slug="tap-room").time_zone, mailoutbox) == ("America/Chicago", [])
    assert "3 coming nights have moved" in page.confirm()
    run_due()
    assert dates("%d/%H:%M") == "09/19:00 16/19:00 23/19:00"
    assert feed(cast)[0].dtstart.value == datetime(2027, 3, 10, 3, tzinfo=UTC)
    assert [each.sequence.value for each in feed(cast)] == ["1"] * 3
    assert [each.subject.endswith("has a new time zone") for each in mailoutbox] == [True] * 3
    assert "on the clock. Its time zone is now America/Los Angeles." in mailoutbox[0].body
    assert "DTSTART:20270310T030000Z" in mailoutbox[0].attachments[0].content
    assert "from America/Chicago to America/Los_Angeles" in LogEntry.objects.latest("pk").text


def test_windows_and_past_nights_keep_their_clock_and_going_back_is_exact(cast, mailoutbox):
    seven = cast.venue.instant(datetime.fromisoformat("2026-12-31T19:00"))
    past = cast.night(4, starts_at=seven).play_round().finish().event
    coming = cast.event(
        starts_at=seven + timedelta(weeks=2), booking_closes_at=seven + timedelta(13)
    )
    mailoutbox.clear()
    change(cast, time_zone="Europe/London")
    assert dates("%Y-%m-%d/%H") == "2026-12-31/19 2027-01-14/19"
    closes = cast.owner.get(f"events/{coming.pk}/").json()["booking_closes_at"]
    assert (closes, mailoutbox) == ("2027-01-13T19:00:00+00:00", [])
    change(cast, time_zone="America/Chicago")
    assert Event.objects.get(pk=past.pk).starts_at == seven


def test_a_zone_with_the_same_clock_tells_nobody(cast, nights, mailoutbox):
    change(cast, time_zone="America/Winnipeg")
    assert (mailoutbox, feed(cast)[0].sequence.value) == ([], "0")


def test_a_new_address_is_told_once_and_only_for_nights_that_are_there(cast, nights, mailoutbox):
    Event.objects.filter(pk=nights[2].pk).update(address="The park")
    change(cast, address="9 New Street")
    assert [each.sequence.value for each in feed(cast)] == ["1", "1", "0"]
    assert ["9 New Street" in each.body for each in mailoutbox] == [True] * 2
    change(cast, address="9 New Street")
    assert len(mailoutbox) == 2
    change(cast, address="10 New Street", time_zone="America/Denver")
    assert len(mailoutbox) == 5


def test_a_new_name_reaches_calendars_with_no_mail_and_no_question(cast, nights, mailoutbox):
    assert "Saved." in OpenPage(cast.owner, SETTINGS).send(name="The Snug")
    run_due()
    assert (feed(cast)[0].sequence.value, mailoutbox) == ("1", [])


def test_settings_left_open_change_only_what_she_changed(cast, nights):
    page = OpenPage(cast.owner, SETTINGS)
    change(cast, time_zone="America/Denver", name="Theirs")
    assert "while this page was open" in page.send(name="Hers")
    page.send()
    cast.venue.refresh_from_db()
    assert (cast.venue.name, cast.venue.time_zone) == ("Hers", "America/Denver")


def test_a_new_currency_rereads_no_price(cast):
    event = cast.event(entry="door", price=1000)
    page = OpenPage(cast.owner, SETTINGS)
    assert "1 night keeps its price" in page.send(currency="JPY")
    page.confirm()
    for path in (event.get_absolute_url(), "/v/tap-room/"):
        assert "$10" in cast.nobody.sees(path)
        assert not re.search(r"\bJPY\b", cast.nobody.sees(path))
    OpenPage(cast.manager, f"/manage/e/{event.pk}/edit/").send(title="Still ten dollars")
    copy = copy_event(event)
    assert (copy.title, copy.price, copy.currency) == ("Still ten dollars", 1000, "USD")
    cast.venue.refresh_from_db()
    assert cast.event().currency == "JPY"


def test_a_planned_night_moves_to_it_with_a_new_price_and_new_prizes(cast):
    event = cast.event(entry="door", price=1000)
    choose_rules(event, House.from_preset(PRESETS["bunny"], "USD"))
    change(cast, currency="EUR")
    page = OpenPage(cast.manager, f"/manage/e/{event.pk}/edit/")
    assert "This price is now in EUR, not USD" in page.send(currency="EUR")
    assert "have a stake or prizes in USD" in page.send(price=9)
    assert Event.objects.get().currency == "USD"
    page.send(preset="bunny")
    assert "€9 a seat" in cast.nobody.sees(event.get_absolute_url())


def test_a_series_moves_to_it_from_one_date_on(cast, nights):
    change(cast, currency="JPY")
    page = OpenPage(cast.manager, f"/manage/e/{nights[1].pk}/edit/")
    page.send(scope="later", currency="JPY", preset="bunny")
    page.confirm()
    events = Event.objects.order_by("starts_at")
    assert [each.currency for each in events] == ["USD", "JPY", "JPY"]
    assert House.of(events[2]).prizes.stake == 5
    page = OpenPage(cast.manager, f"/manage/e/{nights[0].pk}/edit/")
    assert "March 16: That date is in JPY" in page.send(scope="later", entry="door", price=10)


def test_a_night_that_has_taken_money_stays_in_its_currency(cast):
    event = cast.event(booked=1, entry="door", price=1000)
    event.bookings.get().tickets.update(paid=1000)
    change(cast, currency="EUR")
    OpenPage(cast.manager, f"/manage/e/{event.pk}/edit/").send(currency="EUR", preset="bar")
    assert Event.objects.get().currency == "USD"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("new-night", {"day": "2027-03-09", "entry": "door", "price": 10}),
        ("promo-codes", {"add": "", "code": "TEN", "amount_off": 10}),
    ],
)
def test_an_amount_typed_before_the_change_is_queried(cast, path, fields):
    page = OpenPage(cast.manager, f"/manage/v/tap-room/{path}/")
    change(cast, currency="JPY")
    assert "now in JPY, not USD" in page.send(fields)


def test_cards_and_codes_never_reread_an_amount(cast, stripe, clock):
    old = cast.event(booked=1, entry="door", price=1000)
    add_promo(cast.venue, "FIVE", amount_off=500)
    change(cast, currency="JPY")
    shop = Shop(cast, stripe, clock)
    assert "by card" not in words(cast.nobody.sees(old.bookings.get().get_absolute_url()))
    refused = cast.manager.api("PATCH", f"events/{old.pk}/", {"entry": "card"})
    assert "Cards are charged in JPY" in refused.text
    assert "in another currency" in shop.books(shop.event(), code="FIVE").page
    assert "$5 off each seat" in cast.manager.sees("/manage/v/tap-room/promo-codes/")


def test_a_new_zone_gives_an_open_offer_its_deadline_on_the_new_clock(cast, online, mailoutbox):
    event = cast.event(2, booked=2)
    book(event, party("Zoe"), waitlist=True)
    cancel(event.bookings.get(name="Ana Reyes"))
    run_due()
    page = OpenPage(cast.owner, SETTINGS)
    page.send(time_zone="America/Los_Angeles")
    page.confirm()
    run_due()
    offer = Booking.objects.get(name="Zoe")
    first, last = (each.body for each in mailoutbox if "Answer by" in each.body)
    deadline = full_moment(offer.expires_at, offer.venue)
    assert (deadline in first, deadline in last) == (False, True)
