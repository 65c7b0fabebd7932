"""Lists the people whom a venue or a club most likely has in the room."""

from dataclasses import dataclass

from django.db.models import Count

from core.players.models import Player
from core.venues.models import Venue
from games.nights.models import Night

RECENT_NIGHTS = 12
MOST_LISTED = 60


@dataclass(frozen=True, slots=True)
class Regular:
    player: Player
    is_expected: bool  # Her box starts out checked.


def regulars_of(venue: Venue) -> list[Regular]:
    """Return a club's members, or else those who played most in the venue's recent nights.

    A club expects its regulars and not its substitutes. A bar expects nobody in particular.
    """
    if venue.is_private and (members := list(venue.members.current())):
        members.sort(key=lambda each: (not each.is_regular, each.player.name_key))
        return [Regular(each.player, each.is_regular) for each in members]
    nights = Night.objects.filter(event__venue=venue, status=Night.Status.FINISHED)
    recent = list(nights.order_by("-event__starts_at").values_list("pk", flat=True)[:RECENT_NIGHTS])
    players = (
        venue.players.filter(entrances__night__in=recent, is_duplicate=False, is_erased=False)
        .exclude(tickets__unnamed=True)
        .annotate(nights=Count("entrances"))
        .order_by("-nights", "name_key")[:MOST_LISTED]
    )
    return [Regular(each, False) for each in sorted(players, key=lambda each: each.name_key)]
