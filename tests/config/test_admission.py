"""Under overload, taps go first, and nobody waits for long or for nothing."""

import asyncio
from contextlib import suppress

import pytest

from config.server import admission, bodies, wsgi_bridge
from config.server.admission import BOOKING_LANE, MOST_BUSY, PAGE_LANE, PLAY_LANE, Admission, Lane


class Requests:
    """Requests that run until they are told to end, under a clock that moves only when told."""

    def __init__(self):
        self.now, self.started, self.tasks, self.ends = 0.0, [], {}, {}
        self.admission = Admission(lambda: self.now)

    async def send(self, lane, *names, leaves=None):
        for name in names:
            self.ends[name] = asyncio.Event()
            self.tasks[name] = asyncio.create_task(self._run(lane, name, leaves))
        await self.settle()

    async def _run(self, lane, name, leaves):
        async with self.admission.turn(lane, (leaves or asyncio.Event()).wait):
            self.started.append(name)
            await self.ends[name].wait()

    async def end(self, *names):
        for name in names:
            self.ends[name].set()
        await self.settle()

    async def settle(self):
        for _turn in range(10):
            await asyncio.sleep(0)


def run(scenario):
    asyncio.run(scenario(Requests()))


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/tables/k/entries/", PLAY_LANE),
        ("POST", "/api/v1/events/1/night/next/", PLAY_LANE),
        ("POST", "/manage/round/1/step/", PLAY_LANE),
        ("GET", "/manage/e/1/night/", PLAY_LANE),
        ("GET", "/manage/e/1/night/record/", PAGE_LANE),
        ("GET", "/ticket/k/", PAGE_LANE),
        ("GET", "/e/1/", PAGE_LANE),
        ("POST", "/e/1/", BOOKING_LANE),
    ],
)
def test_each_request_has_its_lane(method, path, lane):
    assert admission.lane_for(method, path) is lane


def test_a_console_that_refreshes_itself_waits_behind_taps():
    assert admission.lane_for("GET", "/manage/e/1/night/", is_refresh=True) is PAGE_LANE


def test_a_tap_goes_ahead_of_pages_that_came_first():
    async def scenario(requests):
        await requests.send(PAGE_LANE, *range(MOST_BUSY + 3))
        await requests.send(PLAY_LANE, "tap")
        await requests.end(*range(MOST_BUSY))
        assert requests.started == [*range(MOST_BUSY), "tap"]
        await requests.end("tap")
        assert requests.started[-2:] == ["tap", MOST_BUSY]  # One at a time, while there is play.

    run(scenario)


def test_endless_taps_do_not_shut_pages_out():
    async def scenario(requests):
        await requests.send(PLAY_LANE, "first")
        await requests.send(PAGE_LANE, "page")
        for number in range(12):
            requests.now += 0.1
            await requests.send(PLAY_LANE, number)
            await requests.end(number - 1 if number else "first")
            if number == 8:  # It has only just come, but must not make the page wait again.
                await requests.send(BOOKING_LANE, "booking")
        await requests.end("booking")
        assert requests.started.index("page") > 9

    run(scenario)


def test_a_page_that_taps_slow_down_does_not_let_another_start_at_once():
    async def scenario(requests):
        for number, (seconds, has_started) in enumerate([(0, False), (0.5, False), (0.6, True)]):
            requests.now += seconds
            await requests.send(PLAY_LANE, number)
            await requests.end(number)
            if not number:
                await requests.send(PAGE_LANE, "slow", "next")
            assert ("next" in requests.started) is has_started

    run(scenario)


def test_requests_that_hang_leave_threads_for_taps():
    async def scenario(requests):
        for number in range(20):
            requests.now += 2
            await requests.send(BOOKING_LANE, f"booking {number}")
            await requests.send(PAGE_LANE, f"page {number}")
        await requests.send(PLAY_LANE, "tap")
        assert requests.started[-1] == "tap"
        assert len(requests.started) == 10

    run(scenario)


def test_a_request_whose_client_left_never_starts():
    async def scenario(requests):
        await requests.send(PAGE_LANE, *range(MOST_BUSY))
        await requests.send(PAGE_LANE, "gone", leaves=(leaves := asyncio.Event()))
        await requests.send(PAGE_LANE, "next")
        leaves.set()
        await requests.settle()
        await requests.end(0)
        assert isinstance(requests.tasks["gone"].exception(), admission.ClientLeft)
        assert requests.started[MOST_BUSY:] == ["next"]

    run(scenario)


async def ask(path, *messages, lane=None):
    """Send a request through the bridge, whose body stalls after these messages."""
    unread, sent = list(messages), []

    async def receive():
        return unread.pop(0) if unread else await asyncio.Future()

    async def send(message):
        sent.append(message)

    scope = {"method": "POST", "path": path, "headers": [], "query_string": b""}
    await wsgi_bridge.serve(scope, receive, send, django=None, lane=lane)
    return sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"]


@pytest.mark.parametrize("lane", [Lane(0, 60), Lane(10, 0.01)], ids=["full", "slow"])
@pytest.mark.parametrize(("path", "words"), [("/api/v1/x/", b'"try_again"'), ("/", b"Try again")])
def test_a_request_that_cannot_begin_is_told_to_try_again(monkeypatch, lane, path, words):
    async def scenario(requests):
        monkeypatch.setattr(wsgi_bridge, "_admission", requests.admission)
        await requests.send(PAGE_LANE, *range(MOST_BUSY))
        status, headers, body = await ask(path, {"type": "http.request"}, lane=lane)
        assert (status, headers[b"retry-after"], words in body) == (503, b"5", True)

    run(scenario)


def test_a_body_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "LONGEST_SILENCE", 0.01)
    half = {"type": "http.request", "body": b"x" * 100_000, "more_body": True}
    status, _headers, body = asyncio.run(ask("/api/v1/x/", half))
    assert (status, b'"too_slow"' in body) == (408, True)


def test_a_body_that_trickles_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "LONGEST_SILENCE", 0.2)

    async def drop_by_drop():
        await asyncio.sleep(0.01)
        drops.append(b"x")
        return {"type": "http.request", "body": b"x", "more_body": len(drops) < 500}

    drops = []
    with suppress(TimeoutError):
        asyncio.run(bodies.read_body({"headers": []}, drop_by_drop))
    assert len(drops) < 30
