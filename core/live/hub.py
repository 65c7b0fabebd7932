"""Holds the open streams of one process, and hands each message to those that hear its part.

Apart from `offer` and `close`, it is used only on the event loop.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from core.live.listeners import Listener
from core.live.messages import LAYOUT, Message, Source, Subscription, Versions


@dataclass
class Channel:
    sent: Versions
    inboxes: dict[str | None, set[Listener]] = field(default_factory=dict)  # By part.
    latest: dict[str, Message] = field(default_factory=dict)  # By part, for a stream that joins.

    def everyone(self) -> set[Listener]:
        return set().union(*self.inboxes.values())


def groups_of(part: str) -> tuple[str, str, None]:
    """Return each way in which a subscription can name this part."""
    return part, f"{part.partition(':')[0]}:*", None


class Hub:
    source: Source

    def __init__(self) -> None:
        self.channels: dict[str, Channel] = {}
        self.closed = False
        self.channels_changed = asyncio.Event()
        self.on_new_layout: Callable[[str], None] = lambda _channel: None
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def listen(self, subscription: Subscription, versions: Versions) -> Iterator[Listener]:
        """Hear a fixed set of parts, from these versions on."""
        listener = Listener()
        self.subscribe(listener, subscription, versions)
        try:
            yield listener
        finally:
            self.leave(listener)

    def subscribe(self, listener: Listener, to: Subscription, versions: Versions) -> Channel:
        """Have a listener hear these parts, in place of any that it heard before."""
        if to.channel not in self.channels:
            self.channels[to.channel] = Channel(versions)
            self.channels_changed.set()
        channel = self.channels[to.channel]
        if to != listener.subscription:
            for part in _parts(to):
                channel.inboxes.setdefault(part, set()).add(listener)
            self._unsubscribe(listener, but=_parts(to))
            listener.subscription = to
        return channel

    def leave(self, listener: Listener) -> None:
        self._unsubscribe(listener, but=frozenset())
        listener.subscription, listener.has_left = None, True

    def deliver(self, message: Message) -> None:
        """Send a message on, once. It may come locally, by Redis and from the version check."""
        channel = self.channels.get(message.channel)
        if not channel or message.version <= channel.sent.get(message.part, 0):
            return
        channel.sent[message.part] = message.version
        if message.part == LAYOUT:
            self.on_new_layout(message.channel)
            return
        channel.latest[message.part] = message
        for group in groups_of(message.part):
            for listener in channel.inboxes.get(group, ()):
                listener.send(message)

    def offer(self, message: Message, *more: Message) -> None:
        """Deliver from any thread."""
        if self._loop and not self.closed and message.channel in self.channels:
            self._loop.call_soon_threadsafe(self._deliver_each, message, *more)

    def close(self) -> None:
        """End every stream, from any thread."""
        if self._loop and not self.closed:
            self.closed = True
            self._loop.call_soon_threadsafe(self._end_streams)

    def _deliver_each(self, *messages: Message) -> None:
        for message in messages:
            self.deliver(message)

    def _unsubscribe(self, listener: Listener, *, but: frozenset[str | None]) -> None:
        if listener.subscription is None:
            return
        channel = self.channels[listener.subscription.channel]
        for part in _parts(listener.subscription) - but:
            listener.forget(part or "")
            channel.inboxes[part].remove(listener)
            if not channel.inboxes[part]:
                del channel.inboxes[part]
        if not channel.inboxes:
            del self.channels[listener.subscription.channel]
            self.channels_changed.set()

    def _end_streams(self) -> None:
        for channel in self.channels.values():
            for listener in channel.everyone():
                listener.end()


def _parts(subscription: Subscription) -> frozenset[str | None]:
    return frozenset(subscription.parts or [None])


hub = Hub()
