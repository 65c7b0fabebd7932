"""Checks the open streams against the database, so that a bell arrives even without Redis."""

import asyncio
import logging
from collections.abc import Collection, Mapping

from core.live.hub import groups_of, hub
from core.live.messages import LAYOUT, Message, Versions
from core.live.readers import run_query

EVERY_SECONDS = 2
log = logging.getLogger(__name__)


async def catch_up_forever() -> None:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        try:
            await check_streams()
        except Exception as error:
            log.warning("Cannot check live streams against the database: %s", error)


async def check_streams() -> None:
    """Send what was missed, and end the streams whose link has closed or whose past has changed."""
    sent = {name: dict(channel.sent) for name, channel in hub.channels.items()}
    if not sent:
        return
    heard = {name: {LAYOUT, *channel.inboxes} for name, channel in hub.channels.items()}
    stored = await run_query(hub.source.versions, list(sent))
    for name, versions in sent.items():
        if any(stored.get(name, {}).get(part, 0) < each for part, each in versions.items()):
            _start_over(name)
    # A stream's own news has had time to arrive meanwhile, and need not be read again.
    sent = {name: dict(hub.channels[name].sent) for name in sent if name in hub.channels}
    for message in await run_query(_behind, sent, stored, heard):
        hub.deliver(message)
    await _end_revoked()


def missed_messages(sent: dict[str, Versions]) -> list[Message]:
    """Return the present state of each part, outside any group, that is newer than was sent."""
    stored = hub.source.versions(list(sent))
    plain = {name: {e for e in stored.get(name, ()) if ":" not in e} - {LAYOUT} for name in sent}
    return _behind(sent, stored, plain)


def _behind(
    sent: Mapping[str, Versions],
    stored: Mapping[str, Versions],
    heard: Mapping[str, Collection[str | None]],
) -> list[Message]:
    messages: list[Message] = []
    for name, versions in sent.items():
        behind = [
            part
            for part, now in stored.get(name, {}).items()
            if now > versions.get(part, 0) and any(each in heard[name] for each in groups_of(part))
        ]
        messages += hub.source.current(name, behind) if behind else []
    return messages


def _start_over(name: str) -> None:
    """Have a channel's pages reconnect, because the database was restored to an earlier state."""
    if channel := hub.channels.get(name):
        channel.sent.clear()
        channel.latest.clear()
        for listener in channel.everyone():
            listener.end()


async def _end_revoked() -> None:
    listeners = [each for channel in hub.channels.values() for each in channel.everyone()]
    revoked = await run_query(hub.source.revoked, {e.address for e in listeners if e.address})
    for listener in listeners:
        if listener.address in revoked:
            listener.end(for_good=True)
