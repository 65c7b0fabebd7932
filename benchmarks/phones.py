"""Every ticket, pad, console and screen of a night, doing what their scripts do."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import aiohttp

from benchmarks.load import HEADERS, browser
from benchmarks.seeding import session_of
from benchmarks.site import Json, Site, check
from benchmarks.streams import PATIENCE, Stream
from bookings.reservations.models import Ticket
from core.live.stream import stream_path
from games.nights.views.screen import MOST_TILES_IN_ONE_GO

EVENT = re.compile(rb"event: (\w+)\ndata: ([^\n]*)\nid: (\w+)\n\n")
TICKETS_FOR_EACH_OWN_PAD = 8  # So half of the tables also have a pad that follows a player.
QUIET_IN = re.compile(rb'data-part="quiet" data-seconds="(\d+)"')
SCREEN_TURNS_AFTER = 7  # Seconds.
REFRESHING = {**HEADERS, "Live-Refresh": "2"}


class Phone(Stream):
    """One page's stream, as `stream.js` holds it. It keeps the latest event of each kind."""

    def __init__(self, port: int, path: str, heard: Callable[[str, bytes], None] | None = None):
        super().__init__()
        self.port, self.path, self.heard = port, path, heard
        self.events: dict[str, bytes] = {}
        self.heard_at: dict[str, float] = {}
        self._tags: dict[str, str] = {}
        self._unread = b""
        self._transport: asyncio.BaseTransport | None = None

    async def connect(self) -> None:
        """Open the stream, saying what the page already has."""
        self.is_open.clear()
        loop, self._unread = asyncio.get_running_loop(), b""
        transport, _self = await loop.create_connection(lambda: self, "127.0.0.1", self.port)
        self._transport, self.is_lost = transport, False
        query = f"{'&' if '?' in self.path else '?'}has={','.join(self._tags.values())}"
        transport.write(f"GET {self.path}{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        await asyncio.wait_for(self.is_open.wait(), PATIENCE)

    def disconnect(self) -> None:
        if self._transport:
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        whole, _end, self._unread = (self._unread + data).rpartition(b"\n\n")
        for name, text, tag in EVENT.findall(whole + b"\n\n"):
            kind = "night" if name == b"bell" else name.decode()
            self.events[kind], self._tags[kind] = text, tag.decode()
            self.heard_at[kind] = time.perf_counter()
            if self.heard:
                self.heard(kind, text)

    def has(self, kind: str, round_: int) -> bool:
        return b'"round":%d,' % round_ in self.events.get(kind, b"")[:80]


class Display:
    """The console or the big screen, which fetches itself when `room.js` would."""

    def __init__(self, http: aiohttp.ClientSession, url: str, every: float | None) -> None:
        self.http, self.url, self.every = http, url, every
        self.times: list[float] = []
        self._wanted = asyncio.Event()

    def hear(self, kind: str, text: bytes) -> None:
        if kind != "table" or b'"phase":"playing"' not in text or b'"buncos":0' not in text:
            self._wanted.set()

    async def keep_fresh(self) -> None:
        for _turn in range(100_000):
            self._wanted.clear()
            began = time.perf_counter()
            async with self.http.get(self.url, headers=REFRESHING) as response:
                page = await response.read()
            if response.status == 503:
                await asyncio.sleep(2)
                continue
            check(response.ok, f"{self.url} answered {response.status}.")
            self.times.append(1000 * (time.perf_counter() - began))
            self.every = int(quiet[1]) if (quiet := QUIET_IN.search(page)) else self.every
            await asyncio.sleep(min(max(0.25, 4 * self.times[-1] / 1000), 4))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), self.every)


class Hall:
    """A night's phones: a ticket for each player, and a pad on each table."""

    def __init__(self, site: Site, night: Json, ticket_keys: Iterable[str]) -> None:
        self.tables: list[Json] = night["tables"]
        self.pads = [Phone(site.port, urlsplit(each["stream_url"]).path) for each in self.tables]
        paths = [stream_path("ticket", key) for key in ticket_keys]
        self.tickets = [Phone(site.port, path) for path in paths]
        self.own_pads = [Phone(site.port, f"{e}?pad=1") for e in paths[::TICKETS_FOR_EACH_OWN_PAD]]
        self.displays: list[Display] = []

    @property
    def phones(self) -> list[Phone]:
        return [*self.tickets, *self.pads, *self.own_pads]

    async def connect(self) -> None:
        """Connect every phone in the same instant."""
        await asyncio.gather(*(each.connect() for each in self.phones))

    def disconnect(self) -> None:
        for each in self.phones:
            each.disconnect()

    async def seated(self, round_: int) -> float:
        """Wait until every phone has this round, and return the moment at which the last got it."""
        awaited = [(each, "seat") for each in self.tickets]
        awaited += [(each, "table") for each in [*self.pads, *self.own_pads]]
        async with asyncio.timeout(PATIENCE):
            for phone, kind in awaited:
                while not phone.has(kind, round_):
                    await asyncio.sleep(0.02)
        for table, pad in zip(self.tables, self.pads, strict=True):
            table |= json.loads(pad.events["table"])
        places = {
            (e["table"], e["seat"]) for e in (json.loads(e.events["seat"]) for e in self.tickets)
        }
        check(len(places) == len(self.tickets), "Two tickets show the same seat.")
        return max(phone.heard_at[kind] for phone, kind in awaited)


def hall_of(site: Site, night: Json) -> Hall:
    keys = Ticket.objects.filter(booking__event=night["id"]).values_list("key", flat=True)
    return Hall(site, night, keys)


def console_url(site: Site, night: Json) -> str:
    return f"{site.url}/manage/e/{night['id']}/night/"


@asynccontextmanager
async def everything_open(site: Site, night: Json, hall: Hall) -> AsyncIterator[None]:
    """Open the hall's phones, the console and the big screen, for the length of the block."""
    session = await asyncio.to_thread(session_of, "owner@example.com")
    path = stream_path("screen", night["screen_url"].split("/")[-2])
    turns = len(hall.tables) > MOST_TILES_IN_ONE_GO
    async with browser(cookies=session) as laptop, browser() as tv:
        hall.displays = [
            Display(laptop, console_url(site, night), None),
            Display(tv, night["screen_url"], SCREEN_TURNS_AFTER if turns else None),
        ]
        streams = [Phone(site.port, path, each.hear) for each in hall.displays]
        await asyncio.gather(hall.connect(), *(each.connect() for each in streams))
        refreshing = [asyncio.create_task(each.keep_fresh()) for each in hall.displays]
        try:
            yield
            check(not any(each.is_lost for each in hall.phones), "A stream was dropped.")
            for task in filter(asyncio.Task.done, refreshing):
                task.result()  # It can only have failed.
        finally:
            for task in refreshing:
                task.cancel()
            hall.disconnect()
            for each in streams:
                each.disconnect()
