from uuid import uuid4

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from core.api.pagination import Pages

JUNK = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    " ",
    "x" * 6000,
    "a\x00b",
    "\ud800",
    [],
    [[]],
    {},
    {"a": 1},
]
JUNK += ["0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "2027-02-30T19:00Z", "0001-01-01"]


def problem(response, status, code):
    assert response["Content-Type"] == "application/problem+json"
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.json()["code"] == code
    return response.json()


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "parse_error"),
        ("[]", 400, "parse_error"),
        ("null", 400, "parse_error"),
        (b"\xff\xfe", 400, "parse_error"),
        ("[" * 100_000, 400, "parse_error"),
        ('{"name": ' + "9" * 5000 + "}", 400, "parse_error"),
        (" " * 1_100_000, 413, "too_large"),
    ],
    ids=range(7),
)
def test_an_unreadable_body(cast, body, status, code):
    problem(cast.owner.post("venues/", body), status, code)


def test_errors_outside_any_route(cast):
    problem(cast.nobody.get("no-such-thing/"), 404, "not_found")
    problem(cast.nobody.get("events/not-an-id/"), 404, "not_found")
    problem(cast.owner.post("venues"), 404, "not_found")
    problem(cast.owner.api("DELETE", "venues/"), 405, "method_not_allowed")
    problem(cast.nobody.post("venues/"), 401, "not_authenticated")
    problem(cast.nobody.get("venues/tap-room/events/?page=x"), 404, "not_found")
    problem(
        cast.nobody.browser.post(f"/api/v1/events/{cast.event().pk}/bookings/", {"a": 1}),
        415,
        "unsupported_media_type",
    )


def test_each_wrong_field_is_named(cast):
    body = {"email": "nope", "guests": ["Bo", ""]}
    errors = problem(cast.nobody.post(f"events/{cast.event().pk}/bookings/", body), 400, "invalid")
    assert errors["errors"].keys() == {"name", "email", "guests"}


def test_junk_in_any_field_never_gives_a_500(cast):
    game, event = cast.night(), cast.event(seats=100)
    award = cast.night().play_round().finish().night.awards.last()
    tap = {"id": str(uuid4()), "round": 1, "round_id": None}
    entries = f"{game.table_path(2)}entries/"
    requests = [
        ("POST", "venues/", {"name": "A", "slug": "a", "time_zone": "UTC", "currency": "USD"}),
        (
            "POST",
            "venues/tap-room/events/",
            {
                "title": "A",
                "starts_at": "2030-01-01T19:00Z",
                "seats": 4,
                "published": True,
                "description": "",
            },
        ),
        (
            "POST",
            "venues/tap-room/seasons/",
            {"name": "A", "starts_on": "2030-01-01", "ends_on": "2030-02-01"},
        ),
        (
            "POST",
            f"events/{event.pk}/bookings/",
            {"name": "A", "email": "a@example.com", "guests": []},
        ),
        (
            "PUT",
            f"events/{event.pk}/rules/",
            {"preset": "bar", "sets": 1, "targets": [1], "bell": "any"},
        ),
        (
            "POST",
            f"events/{cast.event().pk}/night/",
            {"players": "booked", "odd_numbers": "ghosts"},
        ),
        ("POST", f"{game.path}next/", {"round": 1}),
        ("POST", f"awards/{award.pk}/settle/", {"winner": "A"}),
        ("POST", entries, {**tap, "type": "totals", "score": [1, 2], "buncos": None}),
        ("POST", entries, {**tap, "type": "undo", "undoes": str(uuid4())}),
    ]
    for method, path, body in requests:
        for field in [*body, "\ud800"]:
            for junk in JUNK:
                response = cast.owner.api(method, path, {**body, field: junk})
                assert response.status_code < 400 or response.json()["detail"], (path, field, junk)
                assert response.status_code < 500


def test_a_list_leads_to_its_next_page(cast, monkeypatch):
    monkeypatch.setattr(Pages, "page_size", 2)
    first = cast.host.get(f"events/{cast.event(booked=3).pk}/bookings/").json()
    second = cast.host.get(first["next"].removeprefix("http://testserver/api/v1/")).json()
    assert [len(first["results"]), len(second["results"]), second["next"]] == [2, 1, None]


def test_the_schema_is_valid_and_complete(cast):
    GENERATOR_STATS.reset()
    schema = cast.nobody.get("schema/?format=json").json()
    validate_schema(schema)
    assert not GENERATOR_STATS
    entries = schema["paths"]["/api/v1/tables/{key}/entries/"]["post"]
    assert entries["responses"].keys() == {"200", "4XX"}
