"""Send a message to this process's streams, and through Redis to those of every other."""

import asyncio
import json
import logging
from functools import cache

import redis
import redis.asyncio
from django.conf import settings
from django.db import transaction

from core.background_queue import BackgroundQueue
from core.live.hub import hub
from core.live.messages import Message

TIMEOUT = 2
log = logging.getLogger(__name__)
publish_queue = BackgroundQueue("live messages", capacity=5000)


def publish(message: Message) -> None:
    """Send the message once the transaction has committed."""

    def send() -> None:
        hub.offer(message)
        if settings.REDIS_URL:
            head = json.dumps([message.channel, message.part, message.version])
            publish_queue.send(lambda: _client().publish(_topic(), f"{head}\n{message.frame}"))

    transaction.on_commit(send)


async def listen_forever() -> None:
    """Deliver the messages that arrive through Redis, with one subscription for the process."""
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=TIMEOUT)
    failing = False
    while True:
        try:
            async with client.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(_topic())
                failing = False
                while True:
                    if received := await subscription.get_message(timeout=TIMEOUT):
                        head, _newline, frame = received["data"].decode().partition("\n")
                        channel, part, version = json.loads(head)
                        hub.deliver(Message(channel, part, version, frame))
        except (redis.RedisError, OSError) as error:
            if not failing:
                log.warning("Redis does not answer, so live updates are slower: %s", error)
            failing = True
            await asyncio.sleep(1)


def _topic() -> str:
    return f"{settings.REDIS_PREFIX}live"


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
    )
