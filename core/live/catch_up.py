"""Check streamed channels against the database, so that a bell arrives even without Redis."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

from core.live.hub import hub
from core.live.messages import Message, Versions

EVERY_SECONDS = 2
log = logging.getLogger(__name__)
Answer = TypeVar("Answer")

# However many streams are open, they use only these threads' database connections.
_readers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="live")


async def run_query(query: Callable[..., Answer], *args: object) -> Answer:
    """Run a function that reads the database on a reader thread, and return its result."""

    def run() -> Answer:
        close_old_connections()
        return query(*args)

    return await asyncio.get_running_loop().run_in_executor(_readers, run)


async def catch_up_forever() -> None:
    """Every few seconds, deliver whatever this process's streams have missed."""
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        if sent := {name: dict(channel.sent) for name, channel in hub.channels.items()}:
            try:
                for message in await run_query(missed_messages, sent):
                    hub.deliver(message)
            except Exception as error:
                log.warning("Cannot check live streams against the database: %s", error)


def missed_messages(sent: dict[str, Versions]) -> list[Message]:
    """Return the current message of each part that is newer than the version last sent."""
    messages: list[Message] = []
    for channel, versions in hub.source.versions(list(sent)).items():
        if behind := [part for part, now in versions.items() if now > sent[channel].get(part, 0)]:
            messages += hub.source.current(channel, behind)
    return messages
