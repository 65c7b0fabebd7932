"""200 venues in mid-round at the real pace, while another has a booking rush."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from benchmarks.booking import check_sold_out, through_pages
from benchmarks.figures import Figure, percentile, say
from benchmarks.load import Reloading, browser
from benchmarks.phones import Hall, everything_open, hall_of
from benchmarks.playing import Play
from benchmarks.rush import SEATS, bookings_a_second
from benchmarks.seeding import analyze_database, started_night, wait_for_jobs
from benchmarks.site import Json, Site, check, machine_cpu_seconds
from benchmarks.tapping import Taps

VENUES, TABLES = 200, 3
TAPS, QUIET_SECONDS = 22, 20  # Those taps take a table 180 s, which should outlast the rush.


def measure(site: Site) -> Iterator[Figure]:
    nights = []
    for number in range(VENUES):
        nights.append(started_night(site, TABLES))
        site.host("POST", f"{nights[-1]['path']}start-round/", {"round": 1})
        if number % 50 == 49:
            say(f"  {number + 1} of {VENUES} venues")
    halls = [hall_of(site, night) for night in nights]
    wait_for_jobs()
    analyze_database()
    event, earlier, reloads = site.new_event(SEATS), Taps.stored(), Reloading()
    play, began, ended, rate, cores = asyncio.run(_evening(site, nights, halls, event, reloads))
    play.taps.sent.update(earlier)
    play.taps.check_stored()
    check_sold_out(event)
    before = [took for at, took in play.tap_times if at < began]
    during = [took for at, took in play.tap_times if began <= at < ended]
    busy = "Busy evening:"
    yield Figure(f"{busy} cores in use before the rush", cores)
    what = f"{busy} a tap’s median in the rush, against before, ms"
    yield Figure(what, median(during), median(before), at_most=2)
    yield Figure(f"{busy} its p99, ms", percentile(during, 99), percentile(before, 99))
    yield Figure(f"{busy} the rush’s bookings a second", rate)
    yield Figure(f"{busy} the rush’s pages that were turned away, and reloaded", reloads.count)


async def _evening(
    site: Site, nights: list[Json], halls: list[Hall], event: Json, reloads: Reloading
) -> tuple[Play, float, float, float, float]:
    tables = [table for night in nights for table in night["tables"]]
    async with browser() as http, AsyncExitStack() as opened:
        for night, hall in zip(nights, halls, strict=True):
            await opened.enter_async_context(everything_open(site, night, hall))
        await asyncio.sleep(QUIET_SECONDS)  # Every console and screen has just loaded.
        play, cpu = Play(site, http, pace=1), machine_cpu_seconds()
        scoring = asyncio.gather(*(play.score(each, TAPS) for each in tables))
        await asyncio.sleep(QUIET_SECONDS)
        began, cores = time.perf_counter(), (machine_cpu_seconds() - cpu) / QUIET_SECONDS
        rate = await bookings_a_second(partial(through_pages, event), middlewares=[reloads])
        ended = time.perf_counter()
        check(not scoring.done(), "The tables stopped tapping before the rush had ended.")
        await scoring
    return play, began, ended, rate, cores
