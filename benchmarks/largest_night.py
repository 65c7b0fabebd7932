"""2,000 players at 500 tables, at the real pace with every link open, from check-in to prizes."""

import asyncio
from collections.abc import Awaitable, Iterator
from statistics import median
from uuid import UUID

from benchmarks.figures import Figure, percentile, say
from benchmarks.load import browser, in_lanes, timed
from benchmarks.phones import Hall, everything_open, hall_of
from benchmarks.playing import Play
from benchmarks.seeding import TAPS_IN_A_ROUND, booked_event, started_night, tally, wait_for_jobs
from benchmarks.site import Json, Site, check, megabytes
from bookings.reservations.models import Booking
from games.nights.models import Card
from tests.running_site import eventually

TABLES, ROUNDS, DOORS = 500, 2, 8


def measure(site: Site) -> Iterator[Figure]:
    path = booked_event(site, TABLES)
    event_id = UUID(path.split("/")[1])
    bookings = list(Booking.objects.filter(event=event_id).values_list("pk", flat=True))
    night = Evening(site, path)
    play = asyncio.run(night.run([f"bookings/{pk}/check-in/" for pk in bookings]))
    play.taps.check_stored()
    wins = Card.objects.filter(entrant__night=event_id).values_list("wins", flat=True)
    check(sum(wins) == 2 * TABLES * ROUNDS, "The cards do not add up.")
    taps = [took for _at, took in play.tap_times]
    what = "Largest night: a tap’s median, against an idle site’s, ms"
    yield Figure(what, median(taps), night.idle, at_most=5)
    what = "Largest night: a tap’s p99, ms"
    yield Figure(what, percentile(taps, 99), at_most=1000, is_absolute=True)
    for what, value in {
        "taps, none lost": len(taps),
        "the bell’s median, ms": median(play.bell_times),
        "the bell’s p99, ms": percentile(play.bell_times, 99),
        **{what: median(each) for what, each in night.times.items()},
        "peak memory, MiB": night.peak,
    }.items():
        yield Figure(f"Largest night: {what}", value)


class Evening:
    def __init__(self, site: Site, path: str) -> None:
        self.site, self.path = site, path
        self.times: dict[str, list[float]] = {}
        self.peak = self.idle = 0.0

    async def run(self, check_ins: list[str]) -> Play:
        await self._note(
            "checking everyone in at 8 doors, s", in_lanes(check_ins, self._host, DOORS)
        )
        night = await self._host(f"{self.path}night/", {"players": "checked_in"})
        tables = night["tables"]
        check(len(tables) == TABLES, "Not everyone has a seat.")
        night["id"] = UUID(self.path.split("/")[1])
        hall = await asyncio.to_thread(hall_of, self.site, night)
        async with browser() as http, asyncio.TaskGroup() as group:
            weighing = group.create_task(self._weigh())
            play = Play(self.site, http, pace=1)
            self.idle = await self._idle_tap(play)
            async with everything_open(self.site, night, hall):
                for number in range(1, ROUNDS + 1):
                    say(f"  Round {number} of {ROUNDS}")
                    await play.round(tables, hall.phones)
                    if number < ROUNDS:
                        await self._note("until every phone has its seat, s", self._next(hall))
                self.times["the console, ms"] = hall.displays[0].times
                self.times["the big screen, ms"] = hall.displays[1].times
            await self._note("from the end to the prizes, s", self._finish())
            weighing.cancel()
        return play

    async def _idle_tap(self, play: Play) -> float:
        """Return a tap's median at a small night, while the site has nothing else to do."""
        small = await asyncio.to_thread(started_night, self.site, 5)
        await asyncio.to_thread(wait_for_jobs)
        took = []
        for table in small["tables"][1:]:
            for number in range(TAPS_IN_A_ROUND):
                took.append(await play.taps.send(play.http, table, tally(number)))
                await asyncio.sleep(0.02)
        return median(took)

    async def _host(self, path: str, body: Json | None = None) -> Json:
        answer: Json = await asyncio.to_thread(self.site.host, "POST", path, body)
        return answer

    async def _note(self, what: str, step: Awaitable[object]) -> None:
        self.times.setdefault(what, []).append(await timed(step) / 1000)

    async def _next(self, hall: Hall) -> None:
        night = await self._host(f"{self.path}night/next/", {"round": hall.tables[0]["round"]})
        await hall.seated(night["round"])

    async def _finish(self) -> None:
        await self._host(f"{self.path}night/finish/")
        awards = f"{self.path}awards/"
        await asyncio.to_thread(eventually, lambda: self.site.host("GET", awards)["results"])

    async def _weigh(self) -> None:
        for _turn in range(10_000):
            self.peak = max(self.peak, await asyncio.to_thread(megabytes, self.site.processes))
            await asyncio.sleep(2)
