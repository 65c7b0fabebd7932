"""Take a person's name out of records and reasons, which are stored as text."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bookings.events.models import Invitation
from core.audit.models import LogEntry
from core.players.models import Player
from core.venues.models import Venue
from games.nights import models as nights
from games.prizes.models import Award
from league.leagues import models as leagues
from league.seasons.models import Adjustment, Standing


def erase_mentions(
    players: Sequence[Player], addresses: Collection[str], theirs: QuerySet[leagues.League]
) -> None:
    """Replace her names and addresses in the records of her nights and of `theirs`, her leagues."""
    entrants = nights.Entrant.objects.filter(player__in=players)
    played = entrants.values("night")
    names = {*_names(entrants), *(each.name for each in players), *addresses}
    if not names:
        return
    venues = Venue.objects.filter(joinings__league__in=theirs)
    others = {
        *_names(nights.Entrant.objects.filter(night__in=played)),
        *Player.objects.filter(venue__in=venues).values_list("name", flat=True),
        *venues.values_list("name", flat=True),
    }
    without_her = _eraser(names, others)
    mentions: list[tuple[QuerySet[Any], str]] = [
        (LogEntry.objects.filter(night__in=played), "old_text"),
        (Award.objects.filter(night__in=played), "reason"),
        (LogEntry.objects.filter(league__in=theirs), "old_text"),
        (Adjustment.objects.filter(season__league__in=theirs), "reason"),
    ]
    for rows, field in mentions:
        most = getattr(rows.model._meta.get_field(field), "max_length", None)
        for pk, text in rows.values_list("pk", field):
            if (erased := without_her(text)) != text:
                rows.filter(pk=pk).update(**{field: erased[:most]})
    for row in Standing.objects.filter(season__league__in=theirs).exclude(detail__adjustments=[]):
        row.detail["adjustments"] = [
            [points, without_her(why)] for points, why in row.detail["adjustments"]
        ]
        row.save(update_fields=["detail"])
    Invitation.objects.filter(
        event__venue__in=[each.venue_id for each in players], email="", name__in=names
    ).delete()


def _names(entrants: QuerySet[nights.Entrant]) -> set[str]:
    return {name for each in entrants.values_list("name", "public_name") for name in each}


def _eraser(hers: set[str], others: set[str]) -> Callable[[str], str]:
    """Return a function that replaces her names in a text.

    The longest name wins, so that erasing Sue leaves Sue Park as she is.
    """
    longer = {other for other in others if any(name in other for name in hers)}
    names = "|".join(map(re.escape, sorted(hers | longer, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return lambda text: pattern.sub(
        lambda found: _("Former player") if found[0] in hers else found[0], text
    )
