"""Send requests as browsers do."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import aiohttp

from benchmarks.site import Json, check

Item = TypeVar("Item")
AT_ONCE = 32
MOST_RELOADS = 10
HEADERS = {"Accept-Language": "en", "Accept-Encoding": "gzip"}


def browser(**options: Any) -> aiohttp.ClientSession:
    """Return an HTTP session with cookies and connections of its own."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        timeout=aiohttp.ClientTimeout(total=120),
        **{"headers": HEADERS, **options},
    )


class Reloading:
    """This middleware reloads a page that the site was too busy for, as a browser does."""

    def __init__(self) -> None:
        self.count = 0

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        for _turn in range(MOST_RELOADS):
            response = await send(request)
            if response.status != 503 or "Refresh" not in response.headers:
                return response
            await response.read()
            self.count += 1
            await asyncio.sleep(int(response.headers["Refresh"]))
        return await send(request)


async def fetch(http: aiohttp.ClientSession, url: str, body: Json | None = None) -> bytes:
    async with http.request("GET" if body is None else "POST", url, json=body) as response:
        content = await response.read()
    check(response.ok, f"{response.status}: {content[:200]!r}")
    return content


async def timed(request: Awaitable[object]) -> float:
    """Return how many milliseconds a request takes."""
    began = time.perf_counter()
    await request
    return 1000 * (time.perf_counter() - began)


async def in_lanes(
    items: Iterable[Item], act: Callable[[Item], Awaitable[object]], lanes: int = AT_ONCE
) -> None:
    waiting = iter(items)

    async def lane() -> None:
        for item in waiting:
            await act(item)

    await asyncio.gather(*(lane() for _ in range(lanes)))


async def views_a_second(url: str, shows: bytes, seconds: float = 8) -> float:
    """Return how many views of a page are served a second.

    Each is a new visitor's, with no cookie.
    """
    began, count = time.perf_counter(), 0
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), headers=HEADERS) as http:

        async def view(_turn: object) -> None:
            nonlocal count
            check(shows in await fetch(http, url), "The page has no form.")
            count += 1

        await in_lanes(iter(lambda: time.perf_counter() - began < seconds, False), view)
    return count / (time.perf_counter() - began)
