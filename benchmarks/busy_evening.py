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
from benchmarks.seeding import settle_database, started_night
from benchmarks.site import Json, Site, machine_cpu_seconds
from benchmarks.streams import listening

VENUES, TABLES = 200, 5
TAPS, QUIET_SECONDS = 6, 20  # Six taps take a table 49 s.


def measure(site: Site) -> Iterator[Figure]:
    tables = []
    for number in range(VENUES):
        tables += started_night(site, TABLES)["tables"]
        if number % 50 == 49:
            say(f"  {number + 1} of {VENUES} venues")
    settle_database()
    event = site.new_event(SEATS)
    play, began, ended, rate, cores = asyncio.run(_evening(site, tables, event))
    play.taps.check_stored()
    check_sold_out(event)
    before = [took for at, took in play.tap_times if at < began]
    during = [took for at, took in play.tap_times if began <= at < ended]
    yield Figure("Busy evening: cores in use before the rush", cores)
    yield Figure(
        "Busy evening: a tap’s median in the rush, against before, ms",
        median(during),
        median(before),
    )
    yield Figure("Busy evening: its p99, ms", percentile(during, 99), percentile(before, 99))
    yield Figure("Busy evening: the rush’s bookings a second", rate)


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
