"""200 venues in mid-round at the real pace, while another has a booking rush."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.booking import check_sold_out, through_pages
from benchmarks.figures import Figure, percentile, say
from benchmarks.load import browser
from benchmarks.playing import Play
from benchmarks.rush import SEATS, bookings_a_second
from benchmarks.seeding import settle_database, started_night, wait_for_jobs
from benchmarks.site import Json, Site, machine_cpu_seconds
from benchmarks.streams import listening
from benchmarks.tapping import Taps

VENUES, MOST_TABLES = 200, 5
TAPS, QUIET_SECONDS = 6, 20  # Six taps take a table 49 s.


def measure(site: Site) -> Iterator[Figure]:
    nights = []
    for number in range(VENUES):
        nights.append(started_night(site, MOST_TABLES)["tables"])
        if number % 50 == 49:
            say(f"  {number + 1} of {VENUES} venues")
    for each in (3, MOST_TABLES):
        yield from _with(site, [table for night in nights for table in night[:each]])


def _with(site: Site, tables: list[Json]) -> Iterator[Figure]:
    wait_for_jobs()
    settle_database()
    event, earlier = site.new_event(SEATS), Taps.stored()
    play, began, ended, rate, cores = asyncio.run(_evening(site, tables, event))
    play.taps.sent.update(earlier)
    play.taps.check_stored()
    check_sold_out(event)
    before = [took for at, took in play.tap_times if at < began]
    during = [took for at, took in play.tap_times if began <= at < ended]
    busy = f"Busy evening, {len(tables):,} tables:"
    yield Figure(f"{busy} cores in use before the rush", cores)
    what = f"{busy} a tap’s median in the rush, against before, ms"
    yield Figure(what, median(during), median(before))
    yield Figure(f"{busy} its p99, ms", percentile(during, 99), percentile(before, 99))
    yield Figure(f"{busy} the rush’s bookings a second", rate)


async def _evening(
    site: Site, tables: list[Json], event: Json
) -> tuple[Play, float, float, float, float]:
    async with browser() as http, listening(each["stream_url"] for each in tables):
        play, cpu = Play(site, http, pace=1), machine_cpu_seconds()
        scoring = asyncio.gather(*(play.score(each, TAPS) for each in tables))
        await asyncio.sleep(QUIET_SECONDS)
        began, cores = time.perf_counter(), (machine_cpu_seconds() - cpu) / QUIET_SECONDS
        rate = await bookings_a_second(partial(through_pages, event))
        ended = time.perf_counter()
        await scoring
    return play, began, ended, rate, cores
