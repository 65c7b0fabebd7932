"""Keeps the names that a night's pages show apart from each other, and follows a change of name."""

from django.db import transaction

from core.players.models import Player
from core.players.names import make_distinct
from core.players.namesakes import lengthened_names, numbered_names
from games.nights.hosting.rounds import announce_results
from games.nights.models import Entrant, Night
from games.nights.storage.locks import lock_night


def tell_apart(night: Night) -> list[Entrant]:
    """Give each entrant a name on the night's pages that nobody else has, and return them all.

    It is her nickname, or her short name with any letters or number that it needs. The caller holds
    the night's lock, and refreshes its pages.
    """
    entrants = list(night.entrants.select_related("player").order_by("pk"))
    named = [each for each in entrants if not each.player.is_erased]
    longer = lengthened_names([each.player.name for each in named])
    wanted = {each.pk: name for each, name in zip(named, longer, strict=True)}
    plain = [each for each in named if not each.nickname]
    taken = [each.nickname or each.public_name for each in entrants if _keeps_her_name(each)]
    numbered = numbered_names([wanted[each.pk] for each in plain], taken)
    shown = {each.pk: name for each, name in zip(plain, numbered, strict=True)}
    changed = []
    for entrant in named:
        name = entrant.nickname or shown[entrant.pk]
        is_numbered = not entrant.nickname and name != wanted[entrant.pk]
        if (name, is_numbered) != (entrant.shown_name, entrant.is_numbered):
            entrant.distinct_name = "" if name == entrant.public_name else name
            entrant.is_numbered = is_numbered
            changed.append(entrant)
    Entrant.objects.bulk_update(changed, ["distinct_name", "is_numbered"], batch_size=200)
    return entrants


def _keeps_her_name(entrant: Entrant) -> bool:
    return bool(entrant.nickname) or entrant.player.is_erased


@transaction.atomic
def follow_new_name(night: Night, player: Player) -> None:
    """Give a player's present name to her entrant, if she has one. She keeps her seats and card."""
    night = lock_night(night.pk)
    if not (entrant := night.entrants.filter(player=player).select_related("player").first()):
        return
    others = night.entrants.exclude(pk=entrant.pk)
    for field in ("name", "public_name"):
        taken = others.values_list(field, flat=True)
        setattr(entrant, field, make_distinct([getattr(entrant.player, field)], taken)[0])
    entrant.save(update_fields=["name", "public_name"])
    tell_apart(night)
    announce_results(night)
