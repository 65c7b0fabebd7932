"""Measure the time and memory of pages and long jobs, at the usual size and ten times that."""

import io
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from uuid import uuid4

from django.urls import reverse

from benchmarks.allocation import Work, own_client, page_peak_figure, peak_figure
from benchmarks.figures import Figure
from benchmarks.made_up import player_names, results_file
from benchmarks.seeding import (
    analyze_database,
    booked_event,
    listed_guests,
    session_of,
    started_night,
    wait_for_jobs,
)
from benchmarks.site import Json, Site, check
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from bookings.rosters.importing import import_guests
from config.server.memory import prepare_to_fork
from core.accounts.models import User
from core.accounts.tokens import issue_token
from games.paper.card_entry import key_in
from games.rules.cards import Card
from league.leagues.models import League

OWNER = "owner@example.com"
TURNS = 5


def measure(site: Site) -> Iterator[Figure]:
    site.http.cookies.update(session_of(OWNER))
    reverse("home")
    prepare_to_fork()  # What runs in this process has its garbage collected as on the site.
    yield from _guest_lists(site)
    yield from _lists_imported_again(site)
    yield from _cards(site)
    yield from _leagues(site)
    yield from _public_files(site)
    yield from _results(site)
    yield _tap_during_an_import(site)


def _milliseconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _get(site: Site, path: str) -> bytes:
    response = site.http.get(path)
    check(response.status_code == 200, f"{path} answered {response.status_code}.")
    return bytes(response.content)


def _page_figures(site: Site, what: str, large: str, usual: str) -> Iterator[Figure]:
    """Yield a page's time at both sizes in turn, its size before compression, and its memory."""
    took = [[_milliseconds(partial(_get, site, e)) for e in (large, usual)] for _ in range(TURNS)]
    slow, quick = map(median, zip(*took, strict=True))
    yield Figure(f"{what}, ms", slow, quick, at_most=10, is_for_both=True)
    yield Figure(f"{what}, kB", len(_get(site, large)) / 1000, len(_get(site, usual)) / 1000)
    yield page_peak_figure(site, what, large, usual)


def _job_figures(
    what: str, job: Callable[[int], Work], large: int, usual: int, most: int = 10
) -> Iterator[Figure]:
    """Yield a job's time and memory at both sizes, each taken on new data that `job` sets up."""

    def ready(size: int) -> Work:
        work = job(size)
        wait_for_jobs()
        return work

    ready(usual)()  # Its code is loaded once in a process.
    slow, quick = _milliseconds(ready(large)), _milliseconds(ready(usual))
    yield Figure(f"{what}, ms", slow, quick, at_most=most, is_for_both=True)
    yield peak_figure(what, ready(large), ready(usual))
    wait_for_jobs()


def _guest_lists(site: Site) -> Iterator[Figure]:
    ids = [_booked(site, tables).pk for tables in (500, 50)]
    analyze_database()
    for what, rest in (
        ("The door", ""),
        ("A search at the door", "?name=player+199"),
        ("Bookings", "bookings/"),
    ):
        paths = (f"/manage/e/{each}/{rest}" for each in ids)
        yield from _page_figures(site, f"{what} at 2,000 players, against 200", *paths)


def _lists_imported_again(site: Site) -> Iterator[Figure]:
    def job(tables: int) -> Work:
        return partial(import_guests, _booked(site, tables), listed_guests(tables))

    # Nearly all of its work is for each guest, so it has the room for noise that a season has.
    yield from _job_figures("Importing 2,000 guests again, against 200", job, 500, 50, most=12)


def _cards(site: Site) -> Iterator[Figure]:
    def job(tables: int) -> Work:
        event = _booked(site, tables)
        cards = {each.player: Card(9, 9) for each in guest_list(event)}
        return partial(key_in, event, cards, None, by=User.objects.get(email=OWNER))

    yield from _job_figures("Keying in 252 cards, against 24", job, 63, 6)


def _results(site: Site) -> Iterator[Figure]:
    client, headers = own_client(site), _authorization()

    def send(league: League, file: bytes) -> None:
        path = f"/api/v1/leagues/{league.pk}/imports/"
        response = client.post(path, {"file": io.BytesIO(file)}, headers=headers)
        check(response.status_code == 201, "The import failed.")

    def job(nights: int) -> Work:
        return partial(send, _new_league(site)[0], results_file(player_names(60), nights, 24))

    yield from _job_figures("Importing 9,600 results, against 960", job, 400, 40)


def _booked(site: Site, tables: int) -> Event:
    return Event.objects.get(pk=booked_event(site, tables).split("/")[1])


def _authorization() -> dict[str, str]:
    return {"Authorization": f"Bearer {issue_token(User.objects.get(email=OWNER))}"}


def _import(site: Site, league: League, file: bytes) -> None:
    path = f"/api/v1/leagues/{league.pk}/imports/"
    response = site.http.post(path, files={"file": file}, headers=_authorization())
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
        _import(site, league, results_file(player_names(players), players // 50, 50))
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
        importing = thread.submit(_import, site, league, results_file(player_names(60), 400, 24))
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
