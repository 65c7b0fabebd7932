"""Open streams that note when each bell arrives. They parse nothing, so as to cost little."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from benchmarks.load import in_lanes
from benchmarks.site import check

PATIENCE = 30


class Stream(asyncio.Protocol):
    def __init__(self) -> None:
        self.is_open, self.has_rung = asyncio.Event(), asyncio.Event()
        self.rang_at, self.is_lost = 0.0, False

    def data_received(self, data: bytes) -> None:
        if b"event: bell" in data and not self.has_rung.is_set():
            self.rang_at = time.perf_counter()
            self.has_rung.set()
        elif b"event: hello" in data:
            self.is_open.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.is_lost = True


@asynccontextmanager
async def listening(urls: Iterable[str]) -> AsyncIterator[list[Stream]]:
    streams, transports = [], []

    async def connect(url: str) -> None:
        parts, loop = urlsplit(url), asyncio.get_running_loop()
        transport, stream = await loop.create_connection(Stream, "127.0.0.1", parts.port or 80)
        streams.append(stream)
        transports.append(transport)
        transport.write(f"GET {parts.path} HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode())
        await asyncio.wait_for(stream.is_open.wait(), PATIENCE)

    try:
        await in_lanes(urls, connect)
        yield streams
        check(not any(each.is_lost for each in streams), "A stream was dropped.")
    finally:
        for transport in transports:
            transport.close()


async def bell_delays(streams: Sequence[Stream], ring: Awaitable[object]) -> list[float]:
    """In milliseconds, from sending the request that rings to each stream's hearing it."""
    for stream in streams:
        stream.has_rung.clear()
    began = time.perf_counter()
    await ring
    async with asyncio.timeout(PATIENCE):
        for stream in streams:
            await stream.has_rung.wait()
    return [1000 * (each.rang_at - began) for each in streams]
