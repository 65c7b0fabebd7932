"""Sends messages to this process's streams, and through Redis to those of every other process.

Each night has a Redis channel of its own, which a process follows only while it streams that night.
"""

import asyncio
import json
import logging
import os
from functools import cache, partial
from uuid import uuid4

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


def publish(message: Message, *more: Message) -> None:
    """Send messages of one channel, once the transaction has committed."""

    def send() -> None:
        hub.offer(message, *more)
        if settings.REDIS_URL:
            publish_queue.send(partial(_publish_to_redis, message, *more))

    transaction.on_commit(send)


async def listen_forever() -> None:
    """Deliver what other processes publish, over one connection for this whole process."""
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=TIMEOUT)
    failing = False
    while True:
        try:
            async with client.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(_topic(""))  # This opens the connection.
                failing = False
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_follow_channels(subscription))
                    tasks.create_task(_deliver_received(subscription))
        except* (redis.RedisError, OSError) as errors:
            if not failing:
                cause = errors.exceptions[0]
                log.warning("Redis does not answer, so live updates are slower: %s", cause)
            failing = True
        await asyncio.sleep(1)


async def _follow_channels(subscription: redis.asyncio.client.PubSub) -> None:
    followed: set[str] = set()
    while True:
        hub.channels_changed.clear()
        wanted = set(map(_topic, hub.channels))
        if new := wanted - followed:
            await subscription.subscribe(*new)
        if over := followed - wanted:
            await subscription.unsubscribe(*over)
        followed = wanted
        await hub.channels_changed.wait()


async def _deliver_received(subscription: redis.asyncio.client.PubSub) -> None:
    while True:
        if received := await subscription.get_message(timeout=TIMEOUT):
            sender, _space, messages = received["data"].partition(b" ")
            for fields in json.loads(messages) if sender.decode() != _sender(os.getpid()) else ():
                hub.deliver(Message(*fields))


def _publish_to_redis(*messages: Message) -> None:
    fields = [(m.channel, m.part, m.version, m.frame, m.tag, m.layout) for m in messages]
    _client().publish(_topic(messages[0].channel), f"{_sender(os.getpid())} {json.dumps(fields)}")


@cache
def _sender(pid: int) -> str:
    """Name this process, so that it skips its own messages. Other machines may use the same pid."""
    return uuid4().hex


def _topic(channel: str) -> str:
    return f"{settings.REDIS_PREFIX}live:{channel}"


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
    )
