"""Tell a night's screens and tickets that its draws have changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import F

from bookings.events.models import Event
from core.crypto import digest
from core.live.messages import Message
from core.live.relay import publish
from games.draws.models import Draw, DrawSettings

DRAWS = "draws"


def announce(event: Event) -> None:
    """Note that the night has draws, and send their state to its pages. It must be locked."""
    if not event.has_draws:
        event.has_draws = True
        event.save(update_fields=["has_draws"])
    DrawSettings.objects.get_or_create(event=event)
    DrawSettings.objects.filter(event=event).update(version=F("version") + 1)
    publish(*messages([event.pk]))


def versions(event_ids: Collection[UUID]) -> Iterable[tuple[UUID, int]]:
    return DrawSettings.objects.filter(event__in=event_ids).values_list("event", "version")


def messages(event_ids: Collection[UUID]) -> list[Message]:
    """Build each night's message. It names nobody, and a ticket looks in it for its own mark."""
    return [
        Message.of(str(pk), DRAWS, version, DRAWS, {"version": version, "winners": _winners(pk)})
        for pk, version in versions(event_ids)
    ]


def mark_of(event_id: UUID, player_id: UUID) -> str:
    """Return the short text by which a player's ticket knows her in one night's messages."""
    return digest(f"{event_id} {player_id}")[:10]


def as_text(wins: Iterable[Draw]) -> str:
    """Return a text that changes whenever this list of one player's wins does."""
    return " ".join(str(each.pk) for each in wins)


def _winners(event_id: UUID) -> dict[str, str]:
    wins = defaultdict(list)
    for draw in Draw.objects.filter(event=event_id).standing().with_related():
        if draw.winner:
            wins[mark_of(event_id, draw.winner.pk)].append(draw)
    return {mark: as_text(hers) for mark, hers in wins.items()}
