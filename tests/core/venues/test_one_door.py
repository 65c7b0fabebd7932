"""Every staff route, as nobody, as another venue's owner, and as too low a role."""

import re
from datetime import time

import pytest
from django.apps import apps
from django.urls import URLResolver, get_resolver

from bookings.clubs.membership import add_members
from bookings.clubs.models import Kind
from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.reservations.models import Ticket
from bookings.rosters.importing import keep_upload
from bookings.rosters.roster import Entry
from core.players.matching import player_for
from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import SavedRules
from league.seasons.models import Season

LEAGUE_ROUTE = re.compile(r"league|season|merges|adjustments|imports|claims|report")
NEEDS_THE_OWNER = {
    f"{method} manage/v/<slug>/{page}/" for method in ("GET", "POST") for page in ("edit", "staff")
}
NEEDS_MORE_THAN_A_HOST = {
    *NEEDS_THE_OWNER,
    *(
        f"{method} manage/{path}"
        for method in ("GET", "POST")
        for path in (
            "v/<slug>/new-night/",
            "e/<event_id>/edit/",
            "v/<slug>/rules/",
            "e/<event_id>/rules/",
            "series/<series_id>/",
            "e/<event_id>/cancel/",
            "e/<event_id>/invitations/",
            "v/<slug>/members/",
            "v/<slug>/rota/",
            "member/<member_id>/",
        )
    ),
    "POST manage/rules/<rules_id>/delete/",
    "POST manage/e/<event_id>/copy/",
    "POST manage/e/<event_id>/restore/",
    "POST api/v1/venues/<slug>/events/",
    "POST api/v1/venues/<slug>/series/",
    "PATCH api/v1/events/<event_id>/",
    *(f"POST api/v1/events/<event_id>/{step}/" for step in ("copy", "cancel", "restore")),
    "PUT api/v1/events/<event_id>/rules/",
}
PUBLIC_API = {
    "GET api/v1/venues/<slug>/events/",
    "GET api/v1/venues/<slug>/seasons/",
    "GET api/v1/events/<event_id>/",
    "POST api/v1/events/<event_id>/bookings/",
    "GET api/v1/tables/<key>/",
    "POST api/v1/tables/<key>/entries/",
    *(
        f"GET api/v1/seasons/<season_id>/{each}"
        for each in ("", "standings/", "standings/<player_id>/", "race/", "prizes/")
    ),
    *(f"GET api/v1/leagues/<league_id>/{each}/" for each in ("seasons", "hall-of-fame")),
    "GET api/v1/me/nights/<event_id>/rounds/",
    "DELETE api/v1/me/claims/<claim_id>/",
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        elif "<" in path and path.startswith("manage/"):
            yield from (f"GET {path}", f"POST {path}")
        elif "<" in path and path.startswith("api/"):
            methods = [
                m
                for m in ("get", "post", "put", "patch", "delete")
                if hasattr(pattern.callback.cls, m)
            ]
            yield from (f"{method.upper()} {path}" for method in methods)


STAFF_ROUTES = sorted(set(routes(get_resolver().url_patterns)) - PUBLIC_API)
NEEDS_MORE_THAN_A_HOST |= set(filter(LEAGUE_ROUTE.search, STAFF_ROUTES))


@pytest.fixture
def ask(cast):
    game = cast.night().play_round().finish()
    ticket = Ticket.objects.first()
    Venue.objects.filter(pk=cast.venue.pk).update(is_private=True)  # It then has every page.
    weekly = cast.event()
    season = Season.objects.get()
    league, one, other = season.league, ticket.player, player_for(cast.venue, "Other")
    values = {
        "league_id": league.pk,
        "player_id": one.pk,
        "user_id": cast.host.user.pk,
        "round": 1,
        "merge_id": league.merges.create(keep=one, other=other).pk,
        "adjustment_id": season.adjustments.create(player=one, points=1, reason="Hosted").pk,
        "batch_id": league.batches.create(venue=cast.venue).pk,
        "claim_id": cast.venue.claims.create(user=cast.host.user, name="Other").pk,
        "series_id": start_series(
            weekly, Repeat("FREQ=WEEKLY", *[weekly.local_start.date()] * 2), time(19)
        ).pk,
        "member_id": add_members(cast.venue, [Entry(1, "Ana")], Kind.REGULAR)[0].pk,
        "upload_id": keep_upload(game.event, b"Ana Ruiz").pk,
        "kind": "csv",
        "round_id": game.night.round.pk,
        "number": 1,
        "what": "table-cards",
        "rules_id": SavedRules.objects.create(
            venue=cast.venue, **House.of(game.event).columns()
        ).pk,
        "slug": cast.venue.slug,
        "event_id": game.id,
        "ticket_id": ticket.pk,
        "booking_id": ticket.booking_id,
        "award_id": game.night.awards.first().pk,
        "season_id": season.pk,
    }

    def status(person, route):
        method, path = re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route).split()
        if path.startswith("api/"):
            return person.api(
                method, path.removeprefix("api/v1/"), None if method == "GET" else {}
            ).status_code
        response = getattr(person.browser, method.lower())(f"/{path}", {"round": 1})
        return (
            "sign in"
            if response.get("Location", "").startswith("/sign-in/")
            else response.status_code
        )

    return status


def everything():
    ours = (
        model
        for model in apps.get_models()
        if model._meta.app_label not in ("sessions", "accounts")
    )
    return {model: list(model.objects.order_by("pk").values()) for model in ours}


def test_outsiders_neither_see_nor_change_anything(cast, ask):
    before = everything()
    for route in STAFF_ROUTES:
        assert ask(cast.nobody, route) == (401 if "api/" in route else "sign in"), route
        assert ask(cast.outsider, route) in (404, 405), route
    assert everything() == before


def test_a_host_is_refused_only_what_needs_a_higher_role(cast, ask):
    statuses = {route: ask(cast.host, route) for route in STAFF_ROUTES}
    assert {route for route, status in statuses.items() if status == 403} == NEEDS_MORE_THAN_A_HOST
    assert [route for route, status in statuses.items() if status in (404, 500)] == []


def test_only_the_owner_changes_the_venue(cast, ask):
    refused = {
        route
        for route in NEEDS_MORE_THAN_A_HOST - {"DELETE api/v1/seasons/<season_id>/"}
        if ask(cast.manager, route) == 403
    }
    assert refused == NEEDS_THE_OWNER
