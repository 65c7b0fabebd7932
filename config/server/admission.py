"""Decides which request gets a thread next, so that under overload a night still plays.

Python runs one thread at a time, so every request that starts slows those that are running. Only a
few run at once, taps first, and the rest wait here, where waiting costs nothing.
"""

import asyncio
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

REQUEST_THREADS = 12
# A rush waits for its event's lock, or for Stripe, and would otherwise hold every thread.
BOOKING_THREADS = 6
THREADS_KEPT_FOR_PLAY = 3
MOST_BUSY = 4
# A request that has run this long is taken to be waiting for something, and makes way for another.
BUSY_SECONDS = 0.25
# While a night is being played, other requests start one at a time, between its taps.
IN_PLAY_SECONDS = 1
# Taps slow those requests down. If that passed for waiting, more would start and slow everything.
BUSY_SECONDS_IN_PLAY = 1
MOST_GIVING_WAY_SECONDS = 1

BOOKING = re.compile(r"\w+ /pay/|POST /(e/|ticket/\w+/(answer|change)/|api/v1/events/.+/bookings/)")
PLAY = re.compile(
    r"POST /(api/v1/tables/|api/v1/events/[^/]+/night/|manage/round/)"
    r"|GET /(healthz|manage/e/[^/]+/night/)$"
)


@dataclass(frozen=True, eq=False)
class Lane:
    """One kind of request, with how many may wait and for how long."""

    most_waiting: int
    longest_wait: float


PLAY_LANE = Lane(most_waiting=2000, longest_wait=4)
PAGE_LANE = Lane(most_waiting=2000, longest_wait=4)
# Someone who is turned away from a booking loses her place in line, so this lane waits longer.
BOOKING_LANE = Lane(most_waiting=2000, longest_wait=60)


class Overloaded(Exception):
    """The request's lane is full, or the request has waited too long."""


class ClientLeft(Exception):
    """The client closed its connection before the request began."""


@dataclass(eq=False)
class _Turn:
    lane: Lane
    since: float  # When it began to wait, and then when it began to run.
    granted: asyncio.Future[None]

    def is_busy(self, now: float, *, in_play: bool) -> bool:
        is_slowed = in_play and self.lane is not PLAY_LANE
        return now - self.since < (BUSY_SECONDS_IN_PLAY if is_slowed else BUSY_SECONDS)


def lane_for(method: str, path: str, *, is_refresh: bool = False) -> Lane:
    """Return a request's lane. Nobody is waiting for a page that refreshes itself."""
    if is_refresh:
        return PAGE_LANE
    request = f"{method} {path}"
    return (
        PLAY_LANE if PLAY.match(request) else BOOKING_LANE if BOOKING.match(request) else PAGE_LANE
    )


class Admission:
    """The queues of one process. It is used only on the event loop."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._play: deque[_Turn] = deque()
        self._pages: deque[_Turn] = deque()
        self._bookings: deque[_Turn] = deque()
        self._running: set[_Turn] = set()
        self._last_play, self._booked_last = float("-inf"), False
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(
        self, lane: Lane, leaves: Callable[[], Awaitable[object]]
    ) -> AsyncIterator[None]:
        """Wait for a thread, and hold it for the block. `leaves` returns when the client goes."""
        queue = self._queue(lane)
        if len(queue) >= lane.most_waiting:
            raise Overloaded
        turn = _Turn(lane, self._clock(), asyncio.get_running_loop().create_future())
        queue.append(turn)
        try:
            self._start_some()
            if not turn.granted.done():
                await self._wait(turn, leaves)
            yield
        finally:
            if turn in self._running:
                self._running.remove(turn)
            else:
                queue.remove(turn)
            self._start_some()

    async def _wait(self, turn: _Turn, leaves: Callable[[], Awaitable[object]]) -> None:
        leaving = asyncio.ensure_future(leaves())
        try:
            either: list[asyncio.Future[Any]] = [turn.granted, leaving]
            await asyncio.wait(
                either,
                timeout=turn.lane.longest_wait,
                return_when=asyncio.FIRST_COMPLETED,
            )
            if leaving.done():
                raise ClientLeft
            if not turn.granted.done():
                raise Overloaded
        finally:
            leaving.cancel()

    def _queue(self, lane: Lane) -> deque[_Turn]:
        if lane is PLAY_LANE:
            return self._play
        return self._bookings if lane is BOOKING_LANE else self._pages

    def _start_some(self) -> None:
        now = self._clock()
        while queue := self._next_queue(now):
            turn = queue.popleft()
            turn.since = now
            if turn.lane is PLAY_LANE:
                self._last_play = now
            else:
                self._booked_last = turn.lane is BOOKING_LANE
            self._running.add(turn)
            turn.granted.set_result(None)
        if (self._play or self._pages or self._bookings) and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(BUSY_SECONDS / 5, self._look_again)

    def _look_again(self) -> None:
        self._timer = None
        self._start_some()

    def _next_queue(self, now: float) -> deque[_Turn] | None:
        """Return the queue whose first request may start now, if there is one."""
        if len(self._running) >= REQUEST_THREADS:
            return None
        in_play = now - self._last_play < IN_PLAY_SECONDS
        busy = [each.lane for each in self._running if each.is_busy(now, in_play=in_play)]
        taps = busy.count(PLAY_LANE)
        if self._play and taps < MOST_BUSY:
            return self._play
        if len(busy) - taps >= (1 if in_play else MOST_BUSY) or not (queue := self._other_queue()):
            return None
        longest = max(now - each[0].since for each in (queue, self._pages) if each)
        gives_way = taps and longest < MOST_GIVING_WAY_SECONDS
        return None if gives_way else queue

    def _other_queue(self) -> deque[_Turn] | None:
        """Return the queue of pages or of bookings, taking them turn about."""
        lanes = [each.lane for each in self._running if each.lane is not PLAY_LANE]
        if len(lanes) >= REQUEST_THREADS - THREADS_KEPT_FOR_PLAY:
            return None
        may_book = self._bookings and lanes.count(BOOKING_LANE) < BOOKING_THREADS
        if may_book and not (self._pages and self._booked_last):
            return self._bookings
        return self._pages
