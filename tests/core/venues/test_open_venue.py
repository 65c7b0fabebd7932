import pytest

from core.venues.models import Venue

PUB = {"name": "The Pub", "slug": "pub", "time_zone": "Europe/Dublin", "currency": "EUR"}
FORM = PUB | {"locale": "en-IE"}


def test_the_caller_owns_the_venue(cast):
    response = cast.owner.post("venues/", PUB)
    assert (response.status_code, response.json()["url"]) == (201, "http://testserver/v/pub/")
    assert Venue.objects.get(slug="pub").staff.get().role == "owner"


def test_a_players_account_may_not_open_one(cast):
    assert cast.host.post("venues/", PUB).status_code == 403


@pytest.mark.parametrize(
    "wrong",
    [
        {"slug": "Tap-Room"},
        {"slug": "a b"},
        {"time_zone": "../x"},
        {"currency": "ZZZ"},
        {"name": "\u200b"},
    ],
)
def test_a_bad_field_is_named(cast, wrong):
    response = cast.owner.post("venues/", {**PUB, **wrong})
    assert (response.status_code, response.json()["errors"].keys()) == (400, wrong.keys())


@pytest.mark.parametrize(("name", "slug"), [("Tap Room", "tap-room-"), ("居酒屋", "venue")])
def test_the_form_finds_a_free_web_address(cast, name, slug):
    cast.owner.browser.post("/manage/new/", {**FORM, "name": name, "accent": "plum"})
    assert Venue.objects.get(name=name).slug.startswith(slug)


def test_settings_change_the_public_page(cast):
    cast.owner.browser.post("/manage/v/tap-room/edit/", {**FORM, "accent": "ocean"})
    page = cast.nobody.browser.get("/v/tap-room/").text
    assert "The Pub" in page
    assert 'data-accent="ocean"' in page
