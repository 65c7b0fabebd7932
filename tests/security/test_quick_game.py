"""Test every URL and API route against `quick_game_may.txt`, with a quick game's link and token."""

import pytest
from django.test import Client

from core.accounts.models import User
from core.crypto import digest
from core.ui.links import new_key
from core.venues.models import Venue
from games.quick.models import QuickGame, QuickNight
from games.quick.remembering import COOKIE
from games.quick.starting import issue_night_token
from tests.cast import Person, everything
from tests.games.quick.hostess import Hostess
from tests.security.scene import Scene, undone_afterwards
from tests.security.test_every_route import ROLES, ROUTES, STATED, outcome, stated

OPENED_BY = dict(stated("quick_game_may.txt"))
PAGES = [each for each in ROUTES if not each[1].startswith("/api/")]
API = [each for each in ROUTES if each not in PAGES]
FOR_STAFF = (*ROLES, "quick game")


@pytest.fixture
def scene(cast, settings):
    settings.ANYONE_MAY_OPEN_VENUES = True
    return Scene(cast)


def as_a_quick_game(scene):
    """Make the scene's venue a quick game, so that it has one of everything. Return its key."""
    venue, key = scene.cast.venue, new_key()
    host = User.objects.stand_in("Hostess")
    venue.staff.create(user=host, role="manager")
    Venue.objects.filter(pk=venue.pk).update(is_quick=True, is_private=True)
    QuickGame.objects.create(venue=venue, host=host, key_digest=digest(key))
    QuickNight.objects.bulk_create(QuickNight(event=each) for each in venue.events.all())
    return key


def holding(*keys, token=None):
    person = Person()
    person.browser.cookies[COOKIE] = ".".join(keys)
    if token:
        person._api = Client(headers={"Authorization": f"Bearer {token}"})
    return person


def seen(scene, person, method, route):
    with undone_afterwards():
        return outcome(scene.ask(person, method, route))


def event_in(scene, route):
    if "<award_id>" in route:
        return scene.played
    if "<key>" in route:
        return scene.playing
    return scene.cast.venue.events.get(pk=scene.values_for(route)["event_id"])


def test_every_stated_route_exists():
    assert OPENED_BY.keys() <= set(ROUTES)


def test_the_link_opens_every_page_that_runs_a_night():
    running = ("/manage/e/<event_id>/night/", "/manage/round/", "/manage/award/")
    assert [each for each in PAGES if each[1].startswith(running) and each not in OPENED_BY] == []


def test_the_link_opens_the_stated_pages_and_is_nobody_everywhere_else(scene):
    keys, wrong = (as_a_quick_game(scene), scene.hostess.key), {}
    for route in ROUTES:
        hers = holding(*keys)
        hers._api = hers.browser  # The API is sent her cookie too.
        wanted = "in" if OPENED_BY.get(route) == "link" else seen(scene, Person(), *route)
        if (got := seen(scene, hers, *route)) not in (wanted, "no such method"):
            wrong[route] = f"{got}, not {wanted}"
    assert wrong == {}


def test_the_token_opens_the_stated_routes_and_its_tables_and_nothing_else(scene):
    as_a_quick_game(scene)
    wrong = {}
    for route in API:
        hers = holding(token=issue_night_token(event_in(scene, route[1])))
        if route in OPENED_BY or "/tables/<key>/" in route[1]:
            wanted = "in"
        elif route[1] in ("/api/v1/", "/api/v1/no-slash"):  # These read no token.
            wanted = seen(scene, Person(), *route)
        else:
            wanted = "forbidden"
        if (got := seen(scene, hers, *route)) != wanted:
            wrong[route] = f"{got}, not {wanted}"
    assert wrong == {}


def test_the_token_opens_no_page(scene):
    as_a_quick_game(scene)
    for route in (each for each in PAGES if STATED[each] in FOR_STAFF):
        hers = holding(token=issue_night_token(event_in(scene, "")))
        hers.browser = hers._api
        assert seen(scene, hers, *route) == "sign in", route


@pytest.mark.parametrize("theirs", ["a venue", "another quick game"])
def test_they_open_and_change_nothing_of_anyone_elses(scene, theirs):
    if theirs == "another quick game":
        as_a_quick_game(scene)
    hers, wrong = Hostess().starts_by_api(), {}
    before = everything()
    for route in (each for each in ROUTES if STATED[each] in FOR_STAFF):
        wanted = "not found" if route in OPENED_BY else "forbidden"
        wanted = "sign in" if route in PAGES else wanted
        if (got := outcome(scene.ask(hers, *route))) != wanted:
            wrong[route] = f"{got}, not {wanted}"
    assert wrong == {}
    assert everything() == before


def test_a_signed_in_owner_gains_nothing_from_a_link_and_loses_nothing(scene, cast):
    assert cast.owner.browser  # Signed in for good.
    for route in (each for each in PAGES if each[0] == "GET" and STATED[each] in ROLES):
        scene.set_venue_for(route[1])
        assert seen(scene, scene.hostess, *route) == seen(scene, cast.owner, *route), route
    door = f"/manage/e/{scene.hostess.event.pk}/bookings/"
    assert scene.hostess.browser.get(door).status_code == 404
