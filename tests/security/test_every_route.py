"""Test every URL and API route against `who_may.txt`, as each role, an outsider and nobody."""

from pathlib import Path

import pytest

from tests.cast import Person, everything
from tests.security.scene import Scene, routes, undone_afterwards

ROLES = ["host", "manager", "owner"]
ROUTES = sorted({(method, path) for path, methods in routes() for method in methods})


def stated(file="who_may.txt"):
    lines = (Path(__file__).parent / file).read_text().splitlines()
    for line in filter(lambda each: each and not each.startswith("#"), lines):
        if line.startswith("["):
            who = line.strip("[]")
        else:
            *methods, path = line.split()
            yield from (((method, path), who) for method in methods or ["GET", "POST"])


STATED = dict(stated())


def expected(who_may, who):
    if who_may in ("anyone", "key holder"):
        return "in"
    if who == "nobody":
        return "sign in"
    if who_may in ROLES and who in ROLES:
        return "in" if ROLES.index(who) >= ROLES.index(who_may) else "forbidden"
    if who_may in (*ROLES, "player", "operator alone", "quick game"):
        return "in" if who == who_may.removesuffix(" alone") else "not found"
    if who_may == "operator":
        return "in" if who == "operator" else "forbidden"
    if who_may == "opener":
        return "in" if who in ("owner", "outsider") else "forbidden"
    return {"signed in": "in"}[who_may]


def outcome(response):
    """Name what the access check did.

    A request that gets in may yet be refused for what it asks.
    """
    if response.status_code == 401 or "/sign-in/?next=" in response.get("Location", ""):
        return "sign in"
    refusals = {403: "forbidden", 404: "not found", 405: "no such method"}
    return refusals.get(response.status_code, "in" if response.status_code < 500 else "broken")


@pytest.fixture
def scene(cast):
    return Scene(cast)


def test_every_route_has_one_stated_expectation():
    assert sorted(route for route, _who in stated()) == ROUTES


@pytest.mark.parametrize("who", ["nobody", "player", "outsider", "operator", *ROLES])
def test_each_person_gets_in_only_where_it_is_stated(scene, who):
    user, wrong = getattr(scene if who in ("player", "operator") else scene.cast, who).user, {}
    person = Person(user)
    person.get("")
    cookies = person.browser.cookies.output(attrs=[], header="", sep=";")
    for method, route in ROUTES:
        with undone_afterwards():
            scene.set_venue_for(route)
            person.browser.cookies.clear()
            person.browser.cookies.load(cookies)
            seen = outcome(scene.ask(person, method, route))
        who_may = STATED[method, route]
        wanted = "not found" if who_may == "no one" else expected(who_may, who)
        if seen not in (wanted, "no such method"):
            wrong[f"{method} {route}"] = f"{seen}, not {wanted}"
    assert wrong == {}


def test_those_who_are_kept_out_change_nothing(scene, cast):
    cast.other_venue.staff.create(user=cast.owner.user, role="owner")
    elsewhere = Person(cast.owner.user, venue_id=cast.other_venue.pk)
    reader = Person(cast.owner.user, read_only=True)
    assert all(each.browser for each in (cast.outsider, reader))
    before = everything()
    for method, route in (each for each in ROUTES if STATED[each] in ROLES and each[0] != "GET"):
        for person in (cast.nobody, cast.outsider):
            scene.ask(person, method, route)
        if route.startswith("/api/"):
            assert scene.ask(elsewhere, method, route).status_code in (403, 404), route
            assert scene.ask(reader, method, route).status_code == 403, route
    assert everything() == before


def test_a_token_for_one_venue_reads_nothing_of_another(scene, cast):
    cast.other_venue.staff.create(user=cast.owner.user, role="owner")
    elsewhere = Person(cast.owner.user, venue_id=cast.other_venue.pk)
    for method, route in ROUTES:
        if method == "GET" and route.startswith("/api/") and STATED[method, route] in ROLES:
            scene.set_venue_for(route)
            assert scene.ask(elsewhere, method, route).status_code == 404, route
    assert [elsewhere.post("venues/").status_code, elsewhere.get("me/").status_code] == [403, 403]
    assert [each["slug"] for each in elsewhere.get("venues/").json()["results"]] == ["elsewhere"]


def test_a_wrong_key_opens_nothing(scene, cast):
    wrong = dict.fromkeys(("key", "feed_key", "token"), "a" * 24) | {"name": f"{'0' * 32}.png"}
    for method, route in (each for each in ROUTES if STATED[each] == "key holder"):
        scene.set_venue_for(route)
        response = scene.ask(cast.nobody, method, route, **wrong)
        assert response.status_code in (404, 405, 410), route
