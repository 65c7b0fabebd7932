"""Taps, the bell and the next round, each against its floor."""

import asyncio
import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from benchmarks.figures import Figure, percentile, say
from benchmarks.load import browser, fetch, in_lanes
from benchmarks.seeding import (
    TAPS_IN_A_ROUND,
    analyze_database,
    bytes_an_entry,
    fill_round,
    play_round,
    started_night,
    tally,
)
from benchmarks.site import Json, Site, check, machine_cpu_seconds, megabytes
from benchmarks.streams import bell_delays, listening
from benchmarks.tapping import Taps

TURNS = 3  # Each side is measured this often, turn about, and the medians are compared.
STREAMS, BELLS = 2000, 5
COMPARED = 10  # Tables of the large night, each beside a small night's.
TIMED_ROUNDS = (21, 22, 23)


def measure(site: Site) -> Iterator[Figure]:
    yield from _throughput(site)
    small, large = started_night(site, 50, sets=5), started_night(site, 500, sets=5)
    took: dict[str, list[float]] = {small["path"]: [], large["path"]: []}
    for number in range(1, 24):
        for night in (small, large):
            play_round(night["id"])
            if number in TIMED_ROUNDS:
                analyze_database()
            began = time.perf_counter()
            night |= site.host("POST", f"{night['path']}next/", {"round": number})
            took[night["path"]] += [1000 * (time.perf_counter() - began)] * (number in TIMED_ROUNDS)
        if number % 4 == 0:
            say(f"  Round {number} of 23")
    for_small, for_large = map(median, took.values())
    yield Figure("Next round at 500 tables, against 50, ms", for_large, for_small, at_most=12)

    fill_round(large["id"], first_table=COMPARED + 2)
    analyze_database()
    new_nights = [started_night(site, 3) for _ in range(COMPARED)]
    taps = Taps()
    taps.sent[large["round_id"]] = (500 - COMPARED - 1) * TAPS_IN_A_ROUND
    late, early = asyncio.run(_latencies(large, new_nights, taps))
    taps.check_stored()
    what = "A tap at 500 tables in round 24, against 3 in round 1, ms"
    yield Figure(what, late, early, at_most=1.5)

    if not site.is_embedded:
        yield Figure("Storage for a tap, bytes", bytes_an_entry())

    night = started_night(site, 500)
    yield Figure("Memory for a stream, KiB", asyncio.run(_memory_a_stream(site, night)))
    ours, bare = asyncio.run(_bells(site, night))
    yield Figure(
        "The bell to 2,000 streams, p99, against a bare broadcast, ms", ours, bare, at_most=3
    )
    yield Figure("The same, in seconds", ours / 1000, at_most=1, is_absolute=True)


def _throughput(site: Site) -> Iterator[Figure]:
    rates: dict[bool, list[float]] = {False: [], True: []}
    costs = []
    for is_bare in [False, True] * (TURNS + 1):
        tables, taps = started_night(site, 64)["tables"], Taps()
        for table in tables if is_bare else []:
            table["entries_url"] = f"{site.url}/bare/{table['key']}/"
        cpu = machine_cpu_seconds()
        rates[is_bare].append(asyncio.run(_taps_a_second(tables, taps)))
        costs += [] if is_bare else [1000 * (machine_cpu_seconds() - cpu) / taps.sent.total()]
        taps.check_stored()
    ours, bare = (median(each[1:]) for each in rates.values())  # The first turn warms up.
    yield Figure("Taps a second, against a bare view", ours, bare, at_least=0.6)
    yield Figure("CPU for a tap, ms", median(costs))


async def _taps_a_second(tables: list[Json], taps: Taps) -> float:
    """Tap a whole round at each table, 32 at a time. Each pad has a connection of its own."""

    async def score(table: Json) -> None:
        async with browser() as http:
            for number in range(TAPS_IN_A_ROUND):
                await taps.send(http, table, tally(number))

    began = time.perf_counter()
    await in_lanes(tables, score)
    return taps.sent.total() / (time.perf_counter() - began)


async def _latencies(large: Json, small: list[Json], taps: Taps) -> tuple[float, float]:
    """One tap at a time, turn about, once the rest of the large room has played its round."""
    late, early = [], []
    async with browser() as http:
        for table, night in zip(large["tables"][1:], small, strict=False):
            for number in range(TAPS_IN_A_ROUND):
                late.append(await taps.send(http, table, tally(number)))
                early.append(await taps.send(http, night["tables"][1], tally(number)))
    return median(late), median(early)


def _stream_urls(night: Json) -> list[str]:
    return [table["stream_url"] for table in islice(cycle(night["tables"]), STREAMS)]


async def _memory_a_stream(site: Site, night: Json) -> float:
    before = megabytes([site.server])
    async with listening(_stream_urls(night)):
        return 1024 * (megabytes([site.server]) - before) / STREAMS


async def _bells(site: Site, night: Json) -> tuple[float, float]:
    """The head table rings it with a bunco, and the host undoes that."""
    tables, ours, bare = night["tables"], [], []
    entries = f"{night['path']}rounds/1/tables/1/entries/"
    async with (
        browser() as http,
        listening(_stream_urls(night)) as pads,
        listening([f"{site.url}/bare/stream/"] * STREAMS) as floor,
    ):
        await Taps().send(http, tables[0], tally(0))
        for _bell in range(BELLS):
            await asyncio.sleep(1)
            bunco = Taps().send(http, tables[0], {"type": "tally", "score": "bunco", "seat": 1})
            ours.append(percentile(await bell_delays(pads, bunco), 99))
            await asyncio.sleep(1)
            bare.append(
                percentile(await bell_delays(floor, fetch(http, f"{site.url}/bare/ring/")), 99)
            )
            latest = site.host("GET", entries)["results"][-1]
            site.host("DELETE", f"{entries}{latest['id']}/")
            check(not site.api("GET", f"tables/{tables[0]['key']}/")["bell"], "The bell stands.")
    return median(ours), median(bare)
