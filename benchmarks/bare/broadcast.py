"""Send one message to every open stream, through Redis if there is one, and with no database."""

import asyncio
from functools import cache

import redis.asyncio
from django.conf import settings

from core.live.stream import HEADERS, Send

BELL = b"event: bell\ndata: {}\n\n"
TOPIC = f"{settings.REDIS_PREFIX}bare"
_inboxes: list[asyncio.Queue[bytes]] = []


async def stream(send: Send) -> None:
    _inboxes.append(inbox := asyncio.Queue[bytes]())
    inbox.put_nowait(b"event: hello\ndata: {}\n\n")
    if settings.REDIS_URL:
        _listener()
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    while True:
        await send({"type": "http.response.body", "body": await inbox.get(), "more_body": True})


async def ring(send: Send) -> None:
    if settings.REDIS_URL:
        await _client().publish(TOPIC, "")
    else:
        _deliver()
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": b""})


def _deliver() -> None:
    for inbox in _inboxes:
        inbox.put_nowait(BELL)


@cache
def _client() -> redis.asyncio.Redis:
    return redis.asyncio.Redis.from_url(settings.REDIS_URL)


@cache
def _listener() -> asyncio.Task[None]:
    async def listen() -> None:
        async with _client().pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(TOPIC)
            while True:
                if await subscription.get_message(timeout=1):
                    _deliver()

    return asyncio.create_task(listen())
