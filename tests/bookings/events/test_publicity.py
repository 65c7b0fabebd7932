"""Test how an event is advertised."""

import json
import re

import pytest

from bookings.events.models import Event, Status
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.rules.presets import BUNNY

PLACES = [
    "/",
    "/calendar.ics",
    "/v/tap-room/",
    "/v/tap-room/embed/",
    "/v/tap-room/calendar.ics",
    "/api/v1/venues/tap-room/events/",
]


@pytest.mark.parametrize(
    ("plan", "is_listed", "status"),
    [
        ({}, True, 200),
        ({"visibility": "unlisted"}, False, 200),
        ({"visibility": "invitation"}, False, 404),
        ({"status": Status.DRAFT}, False, 404),
    ],
)
def test_only_public_nights_are_listed_and_only_unlisted_ones_open_too(
    cast, plan, is_listed, status
):
    event = cast.event(**plan)
    assert {"Tuesday bunco" in cast.nobody.sees(each) for each in PLACES} == {is_listed}
    pages = [
        f"/e/{event.pk}/",
        f"/e/{event.pk}/calendar.ics",
        f"/e/{event.pk}/rules/",
        f"/api/v1/events/{event.pk}/",
    ]
    assert {cast.nobody.browser.get(each).status_code for each in pages} == {status}


def test_a_night_has_a_link_preview_and_schema_org_data(cast):
    event = cast.event(
        seats=1, booked=1, description="</script> **Fun**", entry="door", price=550, min_age=21
    )
    page = cast.nobody.sees(event.get_absolute_url())
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert (data["description"], data["typicalAgeRange"]) == ("</script> Fun", "21-")
    assert (
        data["offers"].items()
        >= {"price": "5.50", "availability": "https://schema.org/SoldOut"}.items()
    )
    assert 'property="og:title" content="Tuesday bunco"' in page
    picture = re.search(r'property="og:image" content="http://[^/]+([^"]+)"', page)[1]
    assert cast.nobody.browser.get(picture).status_code == 200


def test_only_the_embedded_list_may_be_framed(cast):
    embed, page = (cast.nobody.browser.get(f"/v/tap-room/{each}") for each in ("embed/", ""))
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert "X-Frame-Options" not in embed
    assert "frame-ancestors *" not in page["Content-Security-Policy"]


def test_one_click_copies_a_night_with_its_rules_and_prizes_but_no_bookings(cast):
    event = cast.event(booked=2, theme="Hats", questions=["Why?"])
    choose_rules(event, House.from_preset(BUNNY, "USD"))
    for _ in range(2):
        cast.manager.sends(f"/manage/e/{event.pk}/copy/", nonce="abc")
    copy = Event.objects.exclude(pk=event.pk).get()
    assert (copy.local_start - event.local_start).days == 7
    assert (copy.is_draft, copy.theme, copy.questions) == (True, "Hats", ["Why?"])
    assert (House.of(copy), copy.bookings.count()) == (House.of(event), 0)
