"""Three times as many taps as the site can serve, and how soon it is well again."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

import aiohttp

from benchmarks.figures import Figure
from benchmarks.load import browser, in_lanes
from benchmarks.seeding import started_night, tally
from benchmarks.site import Json, Site, check
from benchmarks.tapping import PAD_GIVES_UP_AFTER, Taps, tap_body

TAPS_FOR_THE_BEST_RATE, SECONDS, TIMES_ITS_BEST = 1500, 20, 3
WELL_MS = 250  # It has recovered once a tap is answered within this.


def measure(site: Site) -> Iterator[Figure]:
    tables, taps = started_night(site, 500)["tables"][1:], Taps()  # The head table would ring.
    best, served, recovery = asyncio.run(_overload(tables, taps))
    taps.check_stored()
    what = "Taps served a second at 3 times the load, against the best rate"
    yield Figure(what, served, best, at_least=0.8)
    yield Figure("Recovery from that, s", recovery, at_most=5, is_absolute=True)


async def _overload(tables: list[Json], taps: Taps) -> tuple[float, float, float]:
    answers: Counter[int] = Counter()
    served_at = []
    async with browser() as http:

        async def offer(table: Json) -> None:
            patience = aiohttp.ClientTimeout(PAD_GIVES_UP_AFTER)
            body = tap_body(table, tally(0))
            async with http.post(table["entries_url"], json=body, timeout=patience) as response:
                await response.read()
            answers[response.status] += 1
            if response.ok:
                taps.sent[table["round_id"]] += 1
                served_at.append(time.perf_counter())

        for count in (100, TAPS_FOR_THE_BEST_RATE):  # The first turn warms up.
            began = time.perf_counter()
            await in_lanes(islice(cycle(tables), count), offer)
        best = TAPS_FOR_THE_BEST_RATE / (time.perf_counter() - began)

        began, rate = time.perf_counter(), TIMES_ITS_BEST * best
        async with asyncio.TaskGroup() as group:
            for number, table in enumerate(islice(cycle(tables), int(SECONDS * rate))):
                await asyncio.sleep(began + number / rate - time.perf_counter())
                group.create_task(offer(table))
            ended = time.perf_counter()
            for _turn in range(1000):
                sent = time.perf_counter()
                await offer(tables[0])
                if time.perf_counter() - sent < WELL_MS / 1000:
                    break
            recovery = time.perf_counter() - ended
    check(ended - began < 1.1 * SECONDS, "The load could not be sent that fast.")
    check(answers.keys() == {200, 503}, f"The answers were {dict(answers)}.")
    return best, sum(began <= at < ended for at in served_at) / (ended - began), recovery
