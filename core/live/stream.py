"""Serve `/live/KIND/KEY/` as plain ASGI. A stream holds no thread and no database connection."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import DatabaseError

from core.live.catch_up import run_query
from core.live.hub import Inbox, hub
from core.live.messages import Subscription, Versions, frame

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

PREFIX = "/live/"
PATH = re.compile(rf"{PREFIX}([a-z]+)/([\w-]{{1,64}})/", re.ASCII)
HEARTBEAT_SECONDS = 10
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def stream_path(kind: str, key: str) -> str:
    return f"{PREFIX}{kind}/{key}/"


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    """Answer one ASGI request with a stream of events, until either side ends it."""
    if scope["method"] != "GET":
        return await _refuse(send, 405, "A stream is opened with GET.")
    match = PATH.fullmatch(scope["path"])
    try:
        found = await run_query(_look_up, *match.groups()) if match else None
    except DatabaseError:
        return await _refuse(send, 503, "The database does not answer. Try again.")
    if found is None:
        return await _refuse(send, 404, "There is no stream at this address.")
    if hub.closed:
        return await _refuse(send, 503, "The server is stopping. Try again.")
    with hub.listen(*found) as inbox:
        inbox.put_nowait(frame("hello", {}))
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        leaving = asyncio.create_task(_end_when_client_leaves(receive, inbox))
        try:
            while text := await _next_frame(inbox):
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
            if not leaving.done():
                await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()
    return None


def _look_up(kind: str, key: str) -> tuple[Subscription, Versions] | None:
    subscription = hub.source.subscription(kind, key)
    if subscription is None:
        return None
    if channel := hub.channels.get(subscription.channel):
        return subscription, channel.sent
    return subscription, hub.source.versions([subscription.channel]).get(subscription.channel, {})


async def _next_frame(inbox: Inbox) -> str | None:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await inbox.get()
    except TimeoutError:
        return frame("ping", {})


async def _end_when_client_leaves(receive: Receive, inbox: Inbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    inbox.put_nowait(None)


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
