"""Reads and writes the host's word on who got the first or the last of a roll."""

from collections import defaultdict
from itertools import dropwhile
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.nights.house.props import BUNCOS
from games.nights.models import Entrant, NamedHolder, Night, Round
from games.nights.storage.claims import RoundClaims
from games.rules.house import HouseRules


def store_last_named(round_: Round, rules: HouseRules, of: str, entrant: Entrant) -> bool:
    """Name her as having a round's last of a roll so far. Return False if that is a repeat."""
    in_later_rounds = NamedHolder.objects.filter(
        round__night=round_.night_id, round__number__gt=round_.number, of=of, is_last=True
    )
    # Such a round has had all its entries undone. What was said in it must not outrank this.
    overruled, _kinds = in_later_rounds.exclude(round__status=Round.Status.DROPPED).delete()
    claims = RoundClaims(round_, rules)
    named = claims.latest_naming(of)
    if named and named.entrant_id == entrant.pk and not any(claims.claims_since(named)):
        return bool(overruled)
    latest = round_.entries.aggregate(latest=Max("pk"))["latest"] or 0
    round_.named_holders.create(
        entrant=entrant, of=of, is_last=True, after_entry=latest, named_at=timezone.now()
    )
    return True


def standing_lasts(round_: Round, rules: HouseRules) -> dict[str, str]:
    """Return whom the host named in a round, by roll, unless a later roll overtook her.

    The last bunco is left out, because the round itself has it.
    """
    rolls = round_.named_holders.filter(is_last=True).exclude(of=BUNCOS)
    claims = RoundClaims(round_, rules)
    holdings = {of: claims.holding(of) for of in sorted(set(rolls.values_list("of", flat=True)))}
    return {of: min(each.holders) for of, each in holdings.items() if each.is_named}


def standing_firsts(night: Night) -> dict[UUID, dict[str, str]]:
    """Return the host's latest word on each first, by the round that it is kept on, and by roll."""
    rows = NamedHolder.objects.filter(round__night=night, is_last=False).order_by("pk")
    counted = rows.exclude(round__status=Round.Status.DROPPED)
    latest = {row[0]: row for row in counted.values_list("of", "round", "entrant__name")}
    firsts: dict[UUID, dict[str, str]] = defaultdict(dict)
    for of, round_id, name in latest.values():
        firsts[round_id][of] = name
    return firsts


def namings_that_entries_back(
    night: Night, rules: HouseRules, among: QuerySet[Entrant]
) -> list[NamedHolder]:
    """Return the host's latest word on each first and last, if the entries allow for it.

    They do if she got that roll in the first, or the latest, round that had one. Only those
    `among` some entrants are looked at.
    """
    counted = night.rounds.exclude(status=Round.Status.DROPPED).order_by("number")
    rows = NamedHolder.objects.filter(round__in=counted).select_related("entrant").order_by("pk")
    latest = {(each.of, each.is_last): each for each in rows}
    wanted = [each for each in latest.values() if among.filter(pk=each.entrant_id).exists()]
    rounds = [RoundClaims(each, rules) for each in counted] if wanted else []

    def is_backed(named: NamedHolder) -> bool:
        # A roll in a later round takes a last from her anyway, so it says nothing of this choice.
        by_then = dropwhile(lambda each: each.round.pk != named.round_id, reversed(rounds))
        claims = (list(each.claims(named.of)) for each in (by_then if named.is_last else rounds))
        return any(named.entrant.name in each.players for each in next(filter(None, claims), ()))

    return list(filter(is_backed, wanted))
