"""2,000 players at 500 tables, at twice the real pace, from check-in to prizes."""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from statistics import median
from uuid import UUID

import aiohttp

from benchmarks.figures import Figure, percentile, say
from benchmarks.load import browser, fetch, in_lanes, timed
from benchmarks.playing import Play
from benchmarks.seeding import booked_event, session_of
from benchmarks.site import Json, Site, check, megabytes
from benchmarks.streams import listening
from bookings.reservations.models import Booking
from games.nights.models import Card
from tests.running_site import eventually

TABLES, ROUNDS, DOORS = 500, 6, 8


def measure(site: Site) -> Iterator[Figure]:
    path = booked_event(site, TABLES)
    event_id = UUID(path.split("/")[1])
    bookings = list(Booking.objects.filter(event=event_id).values_list("pk", flat=True))
    night = Evening(site, path, session_of("owner@example.com"))
    play = asyncio.run(night.run([f"bookings/{pk}/check-in/" for pk in bookings]))
    play.taps.check_stored()
    wins = Card.objects.filter(entrant__night=event_id).values_list("wins", flat=True)
    check(sum(wins) == 2 * TABLES * ROUNDS, "The cards do not add up.")
    taps = [took for _at, took in play.tap_times]
    for what, value in {
        "taps, none lost": len(taps),
        "a tap’s median, ms": median(taps),
        "a tap’s p99, ms": percentile(taps, 99),
        "the bell’s median, ms": median(play.bell_times),
        "the bell’s p99, ms": percentile(play.bell_times, 99),
        **{what: median(each) for what, each in night.times.items()},
        "peak memory, MiB": night.peak,
    }.items():
        yield Figure(f"Largest night: {what}", value)


class Evening:
    def __init__(self, site: Site, path: str, session: dict[str, str]) -> None:
        self.site, self.path, self.session = site, path, session
        self.times: dict[str, list[float]] = {}
        self.peak = 0.0

    async def run(self, check_ins: list[str]) -> Play:
        await self._note(
            "checking everyone in at 8 doors, s", in_lanes(check_ins, self._host, DOORS)
        )
        night = await self._host(f"{self.path}night/", {"players": "checked_in"})
        tables = night["tables"]
        check(len(tables) == TABLES, "Not everyone has a seat.")
        console = f"{self.site.url}/manage/e/{self.path.split('/')[1]}/night/"
        async with (
            browser() as http,
            browser(cookies=self.session) as laptop,
            listening(each["stream_url"] for each in tables) as streams,
            asyncio.TaskGroup() as group,
        ):
            watchers = [
                group.create_task(self._refresh(laptop, console, "the console, s")),
                group.create_task(self._refresh(http, night["screen_url"], "the big screen, s")),
                group.create_task(self._weigh()),
            ]
            play = Play(self.site, http, pace=2)
            for number in range(1, ROUNDS + 1):
                say(f"  Round {number} of {ROUNDS}")
                await play.round(tables, streams)
                if number < ROUNDS:
                    await self._note(
                        "until every pad has its next round, s", self._next(play, tables)
                    )
            await self._note("from the end to the prizes, s", self._finish())
            for each in watchers:
                each.cancel()
        return play

    async def _host(self, path: str, body: Json | None = None) -> Json:
        answer: Json = await asyncio.to_thread(self.site.host, "POST", path, body)
        return answer

    async def _note(self, what: str, step: Awaitable[object]) -> None:
        self.times.setdefault(what, []).append(await timed(step) / 1000)

    async def _next(self, play: Play, tables: list[Json]) -> None:
        await self._host(f"{self.path}night/next/", {"round": tables[0]["round"]})
        await play.new_seats(tables)

    async def _finish(self) -> None:
        await self._host(f"{self.path}night/finish/")
        awards = f"{self.path}awards/"
        await asyncio.to_thread(eventually, lambda: self.site.host("GET", awards)["results"])

    async def _refresh(self, http: aiohttp.ClientSession, url: str, what: str) -> None:
        """As often as the page itself ever does."""
        for _turn in range(10_000):
            began = time.perf_counter()
            await self._note(what, fetch(http, url))
            await asyncio.sleep(min(max(0.25, 4 * (time.perf_counter() - began)), 4))

    async def _weigh(self) -> None:
        for _turn in range(10_000):
            self.peak = max(self.peak, await asyncio.to_thread(megabytes, self.site.processes))
            await asyncio.sleep(2)
