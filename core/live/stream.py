"""Serves `/live/KIND/KEY/` as plain ASGI, so that a stream holds no thread and no connection."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from django.db import DatabaseError, InterfaceError

from core.live.hub import hub
from core.live.listeners import Listener
from core.live.loader import open_stream
from core.live.messages import Address, frame

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

PREFIX = "/live/"
PATH = re.compile(rf"{PREFIX}([a-z]+)/([\w-]{{1,64}})/", re.ASCII)
HEARTBEAT_SECONDS = 10
LONGEST_QUERY = 400
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def stream_path(kind: str, key: str) -> str:
    return f"{PREFIX}{kind}/{key}/"


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        return await _refuse(send, 405, "A stream is opened with GET.")
    if not (listener := _listener_for(scope)):
        return await _refuse(send, 404, "There is no stream at this address.")
    listener.put_nowait(frame("hello", {}))
    try:
        if not await open_stream(listener):
            await _refuse(send, 404, "There is no stream at this address.")
        elif hub.closed:
            await _refuse(send, 503, "The server is stopping. Try again.")
        else:
            await _stream(listener, receive, send)
    except (DatabaseError, InterfaceError):
        await _refuse(send, 503, "The database does not answer. Try again.")
    finally:
        hub.leave(listener)
    return None


def _listener_for(scope: Scope) -> Listener | None:
    if not (match := PATH.fullmatch(scope["path"])):
        return None
    query = parse_qs(scope["query_string"][:LONGEST_QUERY].decode("latin-1"), True)
    has = query["has"][0].split(",") if "has" in query else None
    return Listener(Address(match[1], match[2], "pad" in query), has)


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    leaving = asyncio.create_task(_end_when_client_leaves(receive, listener))
    try:
        more = True
        while more:
            frames = await _next_frames(listener)
            if not (more := None not in frames):
                frames = frames[: frames.index(None)]
            if not leaving.done():
                body = "".join(filter(None, frames)).encode()
                await send({"type": "http.response.body", "body": body, "more_body": more})
    finally:
        leaving.cancel()


async def _next_frames(listener: Listener) -> list[str | None]:
    """Wait for an event, and return it with any that are queued behind it."""
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            first = await listener.get()
    except TimeoutError:
        return [frame("ping", {})]
    return [first, *(listener.get_nowait() for _each in range(listener.qsize()))]


async def _end_when_client_leaves(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), *[(b"retry-after", b"5")] * (status == 503)]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
