"""One open stream's queue of events, and its memory of what it has been sent."""

import asyncio
from collections.abc import Collection

from core.live.messages import Address, Message, Subscription, frame

BACKLOG = 2000  # A stream further behind than this is ended. Its page reconnects and catches up.

Inbox = asyncio.Queue[str | None]  # None ends the stream.


class Listener(Inbox):
    """An inbox that drops a message which is older than its last, or says nothing new."""

    def __init__(self, address: Address | None = None, has: Collection[str] | None = None) -> None:
        """`has` is the tags that the page came with, or None if it did not ask to catch up."""
        super().__init__()
        self.address, self.has = address, has
        self.subscription: Subscription | None = None
        self.layout: int | None = None  # The one that its parts were worked out for.
        self.has_left = False
        self._last: dict[str, tuple[tuple[int, int], str]] = {}

    def send(self, message: Message, *, is_known: bool = False) -> None:
        """Queue the message, or only note it if the page has it already."""
        age, tag = self._last.get(message.part, ((0, 0), None))
        # A message from a later layout waits for this stream's reload, which sends her seat first.
        is_early = self.layout is not None and message.layout > self.layout
        if message.age < age or is_early:
            return
        self._last[message.part] = message.age, message.tag
        if not is_known and (message.tag != tag or not tag) and self.qsize() <= BACKLOG:
            self.put_nowait(self._framed(message) if self.qsize() < BACKLOG else None)

    def _framed(self, message: Message) -> str:
        """Return the event, with its tag as its id if the page can use that to catch up."""
        return message.frame if self.has is None else f"{message.frame[:-1]}id: {message.tag}\n\n"

    def forget(self, part: str) -> None:
        self._last.pop(part, None)

    def end(self, *, for_good: bool = False) -> None:
        """End the stream. The page reconnects, unless it is told that its link has closed."""
        if for_good:
            self.put_nowait(frame("closed", {}))
        self.put_nowait(None)
