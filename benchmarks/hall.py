"""A hall with every link open: a new round, the wifi's return, and the host's pages."""

import asyncio
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.load import browser, fetch, timed
from benchmarks.phones import Hall, console_url, everything_open, hall_of
from benchmarks.seeding import analyze_database, session_of, started_night, tap_round
from benchmarks.site import Json, Site

TURNS, PAGE_TURNS = 3, 15


def measure(site: Site) -> Iterator[Figure]:
    tables = 100 if site.is_embedded else 500
    night = started_night(site, tables, sets=2)
    alone, seated, back = asyncio.run(_rounds(site, night, hall_of(site, night)))
    yield Figure("Next round with no phones, s", alone)
    what = "Next round, until the last phone has its seat, s"
    yield Figure(
        what, seated, at_most=round(max(2, 3 * alone), 2), is_absolute=True, is_for_both=True
    )
    what = "The wifi’s return, until the last phone has its seat, s"
    most = 3 if site.is_embedded else 10
    yield Figure(what, back, at_most=most, is_absolute=True, is_for_both=True)

    large, small = (night if tables == 500 else started_night(site, 500)), started_night(site, 10)
    for each in (large, small):
        tap_round(each["id"], rings=False)
    analyze_database()
    times = asyncio.run(_pages(site, [large, small], session_of("owner@example.com")))
    for name, (for_large, for_small) in times.items():
        yield Figure(f"{name} at 500 tables, against 10, ms", for_large, for_small, at_most=3)


async def _rounds(site: Site, night: Json, hall: Hall) -> tuple[float, float, float]:
    """Return the median seconds for a new round with no phones, with all, and after a gap."""

    async def next_round() -> float:
        await asyncio.to_thread(tap_round, night["id"])
        await asyncio.to_thread(analyze_database)
        await asyncio.sleep(2.5)  # The streams learn of those taps from the version check.
        began, path = time.perf_counter(), f"{night['path']}next/"
        answer = await asyncio.to_thread(site.host, "POST", path, {"round": night["round"]})
        night["round"] = answer["round"]
        return began

    alone, seated, back = [], [], []
    for _turn in range(TURNS):
        began = await next_round()
        alone.append(time.perf_counter() - began)
    async with everything_open(site, night, hall):
        for _turn in range(TURNS):
            began = await next_round()
            seated.append(await hall.seated(night["round"]) - began)
        for _turn in range(TURNS):
            hall.disconnect()
            await next_round()
            began = time.perf_counter()
            await hall.connect()
            back.append(await hall.seated(night["round"]) - began)
    return median(alone), median(seated), median(back)


async def _pages(site: Site, nights: list[Json], session: dict[str, str]) -> dict[str, list[float]]:
    """Return the median milliseconds of each page for each night, fetched turn about."""
    pages = {
        "The console": [console_url(site, each) for each in nights],
        "The big screen": [each["screen_url"] for each in nights],
    }
    took: dict[str, list[float]] = {url: [] for urls in pages.values() for url in urls}
    async with browser(cookies=session) as http:
        for _turn in range(PAGE_TURNS):
            for url, times in took.items():
                times.append(await timed(fetch(http, url)))
    return {name: [median(took[url]) for url in urls] for name, urls in pages.items()}
