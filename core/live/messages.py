"""Define what streams carry, and the hook through which a higher package supplies it."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

Versions = dict[str, int]  # By part.


@dataclass(frozen=True, slots=True)
class Message:
    """A message carries the whole state of one part, so a later one makes up for any missed."""

    channel: str
    part: str
    version: int
    frame: str

    @classmethod
    def of(
        cls, channel: str, part: str, version: int, event: str, data: Mapping[str, object]
    ) -> "Message":
        return cls(channel, part, version, frame(event, data))


def frame(event: str, data: Mapping[str, object]) -> str:
    """Format one server-sent event. JSON escapes line breaks, so no text can end it early."""
    return f"event: {event}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n"


@dataclass(frozen=True, slots=True)
class Subscription:
    channel: str
    parts: frozenset[str] | None = None  # None is every part.


class Source(Protocol):
    """A source reads channels from the database. Its methods are called on a thread."""

    def subscription(self, kind: str, key: str) -> Subscription | None:
        """Return what `/live/KIND/KEY/` may hear, or None for an unknown key."""

    def versions(self, channels: Collection[str]) -> dict[str, Versions]: ...

    def current(self, channel: str, parts: Collection[str]) -> Iterable[Message]: ...
