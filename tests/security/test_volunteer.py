"""Test every URL and API route with a volunteer's link, which opens only the pages under it."""

from django.test import Client

from bookings.door.volunteers import revoke_link
from tests.cast import Person, everything
from tests.security.scene import Scene, undone_afterwards
from tests.security.test_every_route import ROUTES, STATED, outcome

HER_PAGES = ("", "bills/<booking_id>/", "bills/new/", "scan/", "steps/", "taken/", "walk-in/")
HERS = [(method, f"/door/<key>/{page}") for page in HER_PAGES for method in ("GET", "POST")]


def seen(scene, person, method, route, **ids):
    with undone_afterwards():
        scene.set_venue_for(route)
        return outcome(scene.ask(person, method, route, **ids))


def test_the_link_opens_these_pages_and_no_others(cast):
    scene, her = Scene(cast), Person()
    assert sorted(each for each in ROUTES if each[1].startswith("/door/")) == sorted(HERS)
    assert {seen(scene, her, *each) for each in HERS} == {"in"}
    her._api = her.browser  # The API is sent whatever cookies those pages set.
    her_night = {"event_id": scene.benefit.event.pk, "booking_id": scene.buyer.pk}
    for route in (each for each in ROUTES if each not in HERS):
        nobodys = seen(scene, Person(), *route, **her_night)
        assert seen(scene, her, *route, **her_night) == nobodys, route


def test_her_key_is_no_token_and_no_other_kind_of_key(cast):
    scene, her = Scene(cast), Person()
    key = scene.values_for("/door/<key>/")["key"]
    her._api = Client(headers={"Authorization": f"Bearer {key}"})
    assert her.get(f"events/{scene.benefit.event.pk}/bookings/").status_code == 401
    for route in (each for each in ROUTES if "<key>" in each[1] and each not in HERS):
        if STATED[route] == "key holder":
            assert scene.ask(Person(), *route, key=key).status_code in (404, 405, 410), route


def test_a_revoked_link_opens_and_changes_nothing(cast):
    scene = Scene(cast)
    revoke_link(scene.volunteer)
    before = everything()
    assert {scene.ask(Person(), *each).status_code for each in HERS} == {410}
    assert everything() == before
