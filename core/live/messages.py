"""Defines what streams carry, and the hook through which a higher package supplies it."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import NamedTuple, Protocol

Versions = dict[str, int]  # By part.
# A message for this part is sent to nobody. It has the view of each stream worked out again.
LAYOUT = "layout"


@dataclass(frozen=True, slots=True)
class Message:
    """The whole state of one part, so a later message makes up for any that was missed.

    `tag` is a hash of that state, by which a page that reconnects says what it has. A message
    from a later `layout` is newer, whatever its version.
    """

    channel: str
    part: str
    version: int
    frame: str
    tag: str = ""
    layout: int = 0

    @classmethod
    def of(
        cls,
        channel: str,
        part: str,
        version: int,
        event: str,
        data: Mapping[str, object],
        layout: int = 0,
        tagged_by: Mapping[str, object] | None = None,
    ) -> "Message":
        """Build a message. Give `tagged_by` if a field of `data`, such as a time, is no news."""
        text = _as_json(data)
        state = text if tagged_by is None else _as_json(tagged_by)
        tag = blake2s(state.encode(), digest_size=8).hexdigest()
        frame = f"event: {event}\ndata: {text}\n\n"
        return cls(channel, part, version, frame, tag, layout)

    @property
    def age(self) -> tuple[int, int]:
        """A key that sorts the messages of one part from oldest to newest."""
        return self.layout, self.version


def frame(event: str, data: Mapping[str, object]) -> str:
    """Write one server-sent event."""
    return f"event: {event}\ndata: {_as_json(data)}\n\n"


def _as_json(data: Mapping[str, object]) -> str:
    """Write data on one line. JSON escapes line breaks, so no text can end an event early."""
    return json.dumps(data, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Subscription:
    """The parts of a channel that a stream hears. "tile:*" is every part that starts so."""

    channel: str
    parts: frozenset[str] | None = None  # None is every part.


class Address(NamedTuple):
    """What a stream was opened with: `/live/KIND/KEY/`, and `?pad=1` for a score pad."""

    kind: str
    key: str
    is_pad: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """What one address hears in the present layout, and how those parts stand now.

    `own` messages are for this address alone, and change only with the layout. `versions` is for
    parts that it hears of only when they next change.
    """

    subscription: Subscription
    layout: int = 0
    own: Sequence[Message] = ()
    shared: Sequence[Message] = ()
    versions: Versions = field(default_factory=dict)


class Source(Protocol):
    """Reads a channel's state from the database. Each method is called on a thread."""

    def subscription(self, kind: str, key: str) -> Subscription | None:
        """Return what `/live/KIND/KEY/` may hear, or None for an unknown key."""

    def versions(self, channels: Collection[str]) -> dict[str, Versions]:
        """Return the version of each part of each channel."""

    def current(self, channel: str, parts: Collection[str]) -> Iterable[Message]:
        """Return the present state of these parts."""

    def views(self, addresses: Collection[Address]) -> dict[Address, View]:
        """Return the view of each address that opens a stream. It may be given thousands."""

    def revoked(self, addresses: Collection[Address]) -> Collection[Address]:
        """Return those addresses that no longer open a stream."""
