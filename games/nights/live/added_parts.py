"""Lets a higher package add a part to a night's channel, which tickets and screens then hear."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from uuid import UUID

from core.live.messages import Address, Message, Subscription, View


@dataclass(frozen=True, slots=True)
class Part:
    """Each function is given events' ids, and leaves out the events that lack this part."""

    versions: Callable[[Collection[UUID]], Iterable[tuple[UUID, int]]]
    messages: Callable[[Collection[UUID]], Iterable[Message]]


PARTS: dict[str, Part] = {}


def register_live_part(name: str, part: Part) -> None:
    PARTS[name] = part


def versions(event_ids: Collection[UUID]) -> Iterator[tuple[UUID, str, int]]:
    """Yield each added part of these events: the event's id, the part's name and its version."""
    for name, part in PARTS.items():
        yield from ((pk, name, version) for pk, version in part.versions(event_ids))


def current(event_id: UUID, names: Collection[str]) -> Iterator[Message]:
    """Yield the present state of those of these parts that were added."""
    for name in PARTS.keys() & set(names):
        yield from PARTS[name].messages([event_id])


def with_added_parts(views: dict[Address, View]) -> dict[Address, View]:
    """Return the views, with the added parts in all but those of score pads."""
    hearing = {at: view for at, view in views.items() if at.kind != "table" and not at.is_pad}
    event_ids = {UUID(view.subscription.channel) for view in hearing.values()}
    messages: dict[str, list[Message]] = defaultdict(list)
    for message in (each for part in PARTS.values() for each in part.messages(event_ids)):
        messages[message.channel].append(message)
    return views | {at: _with(view, messages) for at, view in hearing.items()}


def _with(view: View, messages: dict[str, list[Message]]) -> View:
    channel, parts = view.subscription.channel, view.subscription.parts
    subscription = Subscription(channel, parts and parts.union(PARTS))
    return replace(view, subscription=subscription, shared=[*view.shared, *messages[channel]])
