"""Keep the open streams of one process.

Apart from `offer` and `close`, the hub is used only on the event loop.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from core.live.messages import Message, Source, Subscription, Versions

BACKLOG = 2000  # A stream further behind than this is ended. Its page reconnects and refetches.

Inbox = asyncio.Queue[str | None]  # None ends the stream.


@dataclass
class Channel:
    """A channel holds the inboxes that listen to it, and the versions that they were last sent."""

    sent: Versions
    inboxes: dict[str | None, set[Inbox]] = field(default_factory=dict)  # By part.

    def everyone(self) -> set[Inbox]:
        return set().union(*self.inboxes.values())


class Hub:
    """The hub delivers messages to the streams that are open in this process."""

    source: Source

    def __init__(self) -> None:
        self.channels: dict[str, Channel] = {}
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def listen(self, subscription: Subscription, versions: Versions) -> Iterator[Inbox]:
        """Give a stream an inbox that receives its subscription's messages until the block ends."""
        inbox: Inbox = asyncio.Queue()
        channel = self.channels.setdefault(subscription.channel, Channel(versions))
        parts = subscription.parts or {None}
        for part in parts:
            channel.inboxes.setdefault(part, set()).add(inbox)
        try:
            yield inbox
        finally:
            for part in parts:
                channel.inboxes[part].remove(inbox)
                if not channel.inboxes[part]:
                    del channel.inboxes[part]
            if not channel.inboxes:
                del self.channels[subscription.channel]

    def deliver(self, message: Message) -> None:
        """Put a message in its listeners' inboxes, unless they have that version already.

        The same message may come locally, by Redis and from the version check.
        """
        channel = self.channels.get(message.channel)
        if not channel or message.version <= channel.sent.get(message.part, 0):
            return
        channel.sent[message.part] = message.version
        for part in (message.part, None):
            for inbox in channel.inboxes.get(part, ()):
                if inbox.qsize() <= BACKLOG:
                    inbox.put_nowait(message.frame if inbox.qsize() < BACKLOG else None)

    def offer(self, message: Message) -> None:
        """Deliver a message from any thread."""
        if self._loop and not self.closed:
            self._loop.call_soon_threadsafe(self.deliver, message)

    def close(self) -> None:
        """End every stream, from any thread."""
        if self._loop and not self.closed:
            self.closed = True
            self._loop.call_soon_threadsafe(self._end_streams)

    def _end_streams(self) -> None:
        for channel in self.channels.values():
            for inbox in channel.everyone():
                inbox.put_nowait(None)


hub = Hub()
