"""A night played through the API at a steady pace, with a stream open at every table."""

import asyncio
import time
from collections.abc import Sequence
from random import Random

import aiohttp

from benchmarks.seeding import TAPS_IN_A_ROUND, tally
from benchmarks.site import Json, Site
from benchmarks.streams import Stream, bell_delays
from benchmarks.tapping import Taps

REAL_ROUND_SECONDS = 180


class Play:
    def __init__(self, site: Site, http: aiohttp.ClientSession, pace: float) -> None:
        self.site, self.http, self.round_seconds = site, http, REAL_ROUND_SECONDS / pace
        self.taps, self.dice = Taps(), Random(0)
        self.tap_times: list[tuple[float, float]] = []  # When it was sent, and its milliseconds.
        self.bell_times: list[float] = []

    async def round(self, tables: list[Json], streams: Sequence[Stream]) -> None:
        """Each table taps at random moments. The head table rings a tap early, in the midst."""

        async def head_table() -> None:
            began = time.perf_counter()
            await self.score(tables[0], TAPS_IN_A_ROUND - 1)
            rings_at = began + self.round_seconds * (1 - 1 / TAPS_IN_A_ROUND)
            await asyncio.sleep(rings_at - time.perf_counter())
            bunco = self.tap(tables[0], {"type": "tally", "score": "bunco", "seat": 1})
            self.bell_times += await bell_delays(streams, bunco)

        await asyncio.gather(head_table(), *map(self.score, tables[1:]))
        await asyncio.gather(*map(self._confirm, tables))

    async def score(self, table: Json, taps: int = TAPS_IN_A_ROUND) -> None:
        began, seconds = time.perf_counter(), self.round_seconds * taps / TAPS_IN_A_ROUND
        for number, at in enumerate(sorted(self.dice.uniform(0, seconds) for _ in range(taps))):
            await asyncio.sleep(began + at - time.perf_counter())
            await self.tap(table, tally(number))

    async def tap(self, table: Json, entry: Json) -> None:
        self.tap_times.append((time.perf_counter(), await self.taps.send(self.http, table, entry)))

    async def _confirm(self, table: Json) -> None:
        await asyncio.sleep(self.dice.uniform(0, self.round_seconds / 18))
        await self.tap(table, {"type": "confirm"})
