"""Test what helps a night's page sell it: its theme, its short address and who is going."""

import io
from datetime import time, timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from PIL import Image, ImageColor

from bookings.events.copying import copy_event
from bookings.events.inviting import invite
from bookings.events.pictures import preview_card
from bookings.events.planning import change_fields
from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.reservations.booking import book
from bookings.reservations.party import Party
from bookings.reservations.party_changes import hand_over
from core.limits import rates
from core.limits.networks import network_of
from core.outbox.runner import run_due
from core.ui.decor import Decor, deep_shade, drawing_of
from tests.cast import party


def picture_of(cast, event):
    return Image.open(io.BytesIO(cast.nobody.browser.get(f"/e/{event.pk}/preview.jpg").content))


def brightness(color):
    parts = [each / 255 for each in ImageColor.getrgb(color)]
    red, green, blue = (e / 12.92 if e <= 0.04045 else ((e + 0.055) / 1.055) ** 2.4 for e in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def test_each_of_a_dozen_themes_has_a_drawing_and_a_color_that_can_be_read():
    assert len(Decor) == 12
    for name in Decor.values:
        assert finders.find(drawing_of(name))
        assert brightness("#f2e8d9") / brightness(deep_shade(name)) >= 4.5, name


def test_one_choice_dresses_all_that_belongs_to_a_night(cast):
    event = cast.event(booked=1, theme="Aloha")
    answer = cast.manager.api("PATCH", f"events/{event.pk}/", {"decor": "luau"}).json()
    assert (answer["decor"], answer["theme"]) == ("luau", "Aloha")
    manage = f"/manage/e/{event.pk}/"
    cast.host.sees(f"{manage}screen/")
    event.refresh_from_db()
    ticket, screen = event.bookings.get().get_absolute_url(), f"/screen/{event.night.screen_key}/"
    for path in (
        event.get_absolute_url(),
        ticket,
        f"{manage}poster/",
        f"{manage}print/scorecards/",
        screen,
    ):
        assert "ui/decor/luau" in cast.host.sees(path), path
    corner = picture_of(cast, event).getpixel((2, 600))
    assert corner == pytest.approx(ImageColor.getrgb(deep_shade("luau")), abs=4)
    assert copy_event(event).decor == "luau"


@pytest.mark.parametrize("title", ["Bunco 🎲", "バンコ", "W" * 120, "Dice and " * 13])
def test_any_title_gives_a_picture_of_the_size_that_chat_apps_want(cast, title):
    event = change_fields(cast.event(), {"title": title})
    assert picture_of(cast, event).size == (1200, 630)
    assert f"preview.jpg?v={preview_card(event).version}" in cast.nobody.sees(
        event.get_absolute_url()
    )


def test_a_short_address_leads_to_the_night_in_any_case(cast):
    event = cast.event()
    path = urlsplit(cast.nobody.get(f"events/{event.pk}/").json()["short_url"]).path
    assert len(path) <= 12
    for typed in (path, path.lower().rstrip("/")):
        assert (
            cast.nobody.browser.get(typed, follow=True).request["PATH_INFO"]
            == event.get_absolute_url()
        )
    assert copy_event(event).short_code != event.short_code


@pytest.mark.parametrize("hidden", [{"status": "draft"}, {"visibility": "invitation"}])
def test_a_hidden_night_has_no_short_address_or_picture_and_is_no_other_date(cast, hidden):
    event, listed = cast.event(**hidden), cast.event()
    cast.event(visibility="unlisted")
    paths = (event.short_path, f"/e/{event.pk}/preview.jpg", f"/e/{event.pk}/winners.jpg")
    assert {cast.nobody.browser.get(each).status_code for each in paths} == {404}
    assert "Other dates" not in cast.nobody.sees(listed.get_absolute_url())


def test_an_invitation_still_opens_the_short_address(cast):
    event = cast.event(visibility="invitation")
    key = invite(event, [("Ivy", "")])[0].key
    assert "Book my seat" in cast.nobody.sees(f"{event.short_path}?invitation={key}")


def test_wrong_codes_are_limited_as_a_tables_are(cast, settings, clock):
    settings.RATE_LIMITS, event = True, cast.event()
    network = network_of(cast.nobody.browser.get("/").wsgi_request)
    for _try in range(rates.WRONG_TABLE_CODES.most - 1):
        rates.WRONG_TABLE_CODES.spend(network)
    assert cast.nobody.browser.get("/n/WRONG/").status_code == 404
    assert cast.nobody.browser.get(event.short_path).status_code == 429


def test_the_doors_and_the_end_move_with_the_night_and_its_mail_has_both_dates(cast, mailoutbox):
    event = cast.event(booked=1, doors_minutes=30, length_minutes=150)
    old = event.local_start.replace(hour=19, minute=0, second=0, microsecond=0)
    change_fields(event, {"starts_at": event.venue.instant(old)})
    run_due()
    change_fields(event, {"starts_at": event.venue.instant(old + timedelta(days=1, hours=1))})
    run_due()
    page = " ".join(cast.nobody.sees(event.get_absolute_url()).split())
    assert "Doors open at 7:30 PM. It ends around 10:30 PM." in page
    assert f"It was planned for {old:%A, %B} {old.day}" in mailoutbox[-1].body


def test_only_those_who_agree_are_named_as_going(cast):
    event = cast.event()
    ana, bo = (book(event, Party(name, "", ("",))).own_ticket for name in ("Ana Ruiz", "Bo Lund"))

    def page():
        return " ".join(cast.nobody.sees(event.get_absolute_url()).split())

    assert "Who is going" not in page()
    for ticket in (ana, bo):
        cast.nobody.sends(f"{ticket.get_absolute_url()}going/", show="")
    cast.nobody.sends(f"{bo.get_absolute_url()}going/")
    assert ("Ana R." in page(), "and 3 others" in page(), "Bo L." in page()) == (True, True, False)
    hand_over(ana, "Sue Park", "")
    assert "Who is going" not in page()


def test_a_venue_says_who_it_is_and_shows_a_series_once(cast):
    fields = {"about": "We have **pie**.", "phone": "555-010-0100", "website": "tap.example.com"}
    assert "Enter a phone number" in cast.manager.sends("/manage/v/tap-room/page/", phone="call us")
    event = cast.event()
    day = event.local_start.date()
    start_series(event, Repeat("FREQ=WEEKLY", day, day + timedelta(weeks=3)), time(19))
    page = cast.manager.sends("/manage/v/tap-room/page/", fields)
    assert (
        "<strong>pie</strong>" in page,
        page.count("Tuesday bunco"),
        page.count('href="/e/'),
    ) == (True, 1, 4)
    assert 'href="tel:5550100100"' in cast.nobody.sees(event.get_absolute_url())


def test_a_venues_home_leads_with_the_next_thing_to_do(cast):
    def home():
        return cast.manager.sees("/manage/v/tap-room/")

    assert "Nothing is planned" in home()
    event = cast.event(seats=1, status="draft")
    assert "Look the draft over" in home()
    change_fields(event, {"status": "published"})
    assert "Spread the word" in home()
    book(event, party("Ana"))
    assert "See who is coming" in home()
    cast.night()
    assert "Back to the game" in home()
