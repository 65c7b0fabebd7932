"""Time staff's pages and long jobs at the usual size and at ten times that."""

import csv
import io
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from functools import partial
from random import Random
from statistics import median
from uuid import uuid4

from nicknames import NickNamer

from benchmarks.figures import Figure
from benchmarks.seeding import (
    analyze_database,
    booked_event,
    session_of,
    started_night,
    wait_for_jobs,
)
from benchmarks.site import Json, Site, check
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.accounts.models import User
from core.accounts.tokens import issue_token
from games.paper.card_entry import key_in
from games.rules.cards import Card
from league.leagues.models import League

OWNER = "owner@example.com"
TURNS = 5
SYLLABLES = [
    "an",
    "ber",
    "cas",
    "dor",
    "el",
    "fin",
    "gar",
    "hol",
    "iv",
    "jen",
    "kow",
    "lund",
    "mor",
    "nel",
    "ott",
    "pat",
    "rey",
    "son",
    "tal",
    "vik",
]


def measure(site: Site) -> Iterator[Figure]:
    site.http.cookies.update(session_of(OWNER))
    yield from _guest_lists(site)
    yield from _cards(site)
    yield from _leagues(site)
    yield from _public_files(site)
    yield _tap_during_an_import(site)


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _get(site: Site, path: str) -> bytes:
    response = site.http.get(path)
    check(response.status_code == 200, f"{path} answered {response.status_code}.")
    return bytes(response.content)


def _page_figures(site: Site, what: str, large: str, usual: str) -> Iterator[Figure]:
    """Yield a page's time at both sizes, taken in turn, and its size before compression."""
    took = [[_milliseconds(partial(_get, site, e)) for e in (large, usual)] for _ in range(TURNS)]
    slow, quick = map(median, zip(*took, strict=True))
    yield Figure(f"{what}, ms", slow, quick, at_most=10, is_for_both=True)
    yield Figure(f"{what}, kB", len(_get(site, large)) / 1000, len(_get(site, usual)) / 1000)


def _guest_lists(site: Site) -> Iterator[Figure]:
    ids = [booked_event(site, tables).split("/")[1] for tables in (500, 50)]
    analyze_database()
    for what, rest in (
        ("The door", ""),
        ("A search at the door", "?name=player+199"),
        ("Bookings", "bookings/"),
    ):
        paths = (f"/manage/e/{each}/{rest}" for each in ids)
        yield from _page_figures(site, f"{what} at 2,000 players, against 200", *paths)


def _cards(site: Site) -> Iterator[Figure]:
    took = []
    for tables in (63, 6):
        event = Event.objects.get(pk=booked_event(site, tables).split("/")[1])
        cards = {each.player: Card(9, 9) for each in guest_list(event)}
        by = User.objects.get(email=OWNER)
        took.append(_milliseconds(partial(key_in, event, cards, None, by=by)))
    yield Figure(
        "Keying in 252 cards, against 24, ms", took[0], took[1], at_most=10, is_for_both=True
    )


def _names(count: int) -> list[str]:
    """Return different names, in which the common given names recur as they do in life."""
    dice, given = Random(count), sorted(NickNamer().nickname_lookup)[::3]
    weights, names = [1 / (10 + rank) for rank in range(len(given))], set[str]()
    while len(names) < count:
        last = "".join(dice.choices(SYLLABLES, k=dice.choice((2, 3))))
        names.add(f"{dice.choices(given, weights)[0]} {last}".title())
    return sorted(names, key=lambda _name: dice.random())


def _import(site: Site, league: League, names: list[str], nights: int, each_night: int) -> None:
    text = io.StringIO()
    rows = (
        (date(2010, 1, 5) + timedelta(weeks=at // each_night), names[at % len(names)], at % 19, 9)
        for at in range(nights * each_night)
    )
    csv.writer(text).writerows([("Date", "Name", "Wins", "Losses"), *rows])
    response = site.http.post(
        f"/api/v1/leagues/{league.pk}/imports/",
        files={"file": text.getvalue().encode()},
        headers={"Authorization": f"Bearer {issue_token(User.objects.get(email=OWNER))}"},
    )
    check(response.status_code == 201, f"The import failed: {response.text[:200]}")


def _new_league(site: Site) -> tuple[League, Json]:
    venue = Event.objects.get(pk=site.new_event(4)["id"]).venue
    dates = {"name": "All", "starts_on": "2010-01-01", "ends_on": "2019-12-31"}
    season = site.host("POST", f"venues/{venue.slug}/seasons/", dates)
    venue.own_leagues.update(is_public=True)
    return venue.own_leagues.get(), season


def _leagues(site: Site) -> Iterator[Figure]:
    made = [_new_league(site) for _size in range(2)]
    for (league, _season), players in zip(made, (5000, 500), strict=True):
        _import(site, league, _names(players), players // 50, 50)
    wait_for_jobs()
    analyze_database()
    for what, path in (
        ("A league’s Players page", "/manage/league/{league}/players/"),
        ("A season’s page for admins", "/manage/season/{season}/"),
        ("Its standings", "/seasons/{season}/"),
    ):
        paths = (path.format(league=league.pk, season=season["id"]) for league, season in made)
        yield from _page_figures(site, f"{what} at 5,000 players, against 500", *paths)


def _public_files(site: Site) -> Iterator[Figure]:
    venues = [Event.objects.get(pk=site.new_event(4)["id"]).venue for _size in range(2)]
    first = datetime(2090, 1, 1, 19, tzinfo=UTC)
    for venue, dates in zip(venues, (400, 40), strict=True):
        plan = {"title": "Bunco", "seats": 12, "status": "published"}
        for week in range(1, dates):
            venue.events.create(starts_at=first + timedelta(weeks=week), **plan)
    feeds = (f"/v/{each.slug}/calendar.ics" for each in venues)
    yield from _page_figures(site, "A calendar of 400 dates, against 40", *feeds)
    took = [_milliseconds(partial(_get, site, "/api/v1/schema/")) for _ in range(2 * TURNS)]
    yield Figure("The API’s schema, ms", median(took))


def _tap_during_an_import(site: Site) -> Figure:
    """Tap and undo five times a second at one night, until another's results are imported."""
    night, (league, _season) = started_night(site, 2), _new_league(site)
    path, took = f"tables/{night['tables'][1]['key']}/entries/", []
    with ThreadPoolExecutor(1) as thread:
        importing = thread.submit(_import, site, league, _names(60), 400, 24)
        counted = thread.submit(wait_for_jobs)
        while not counted.done():
            tap = {"id": str(uuid4()), "round": 1, "type": "tally", "score": "one", "team": 1}
            undo = {"id": str(uuid4()), "round": 1, "type": "undo", "undoes": tap["id"]}
            for each in (tap, undo):
                took.append(_milliseconds(partial(site.api, "POST", path, each)))
                time.sleep(0.2)
        importing.result()
    what = "The slowest tap while 9,600 results are imported and counted, ms"
    return Figure(what, max(took), at_most=1500, is_absolute=True, is_for_both=True)
