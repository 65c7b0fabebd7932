"""Find who in a sheet of results has played before, at this venue or elsewhere in the league."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from bookings.rosters.matching import Match
from bookings.rosters.pairing import pair
from bookings.rosters.roster import Listed
from core.players.likeness import find_look_alikes
from core.players.models import Player
from core.venues.models import Venue
from games.nights.models import Card, Entrant
from league.imports.nights import Results
from league.leagues.models import League
from league.people.identity import people_in
from league.people.models import Merge
from league.seasons.models import Adjustment, Standing


def match_people(league: League, venue: Venue, results: Results) -> list[Match]:
    """Return a match for each of the sheet's people, in their order.

    Her player is at this venue if one there has her name, and otherwise may be at another. Someone
    who has erased herself has no name left, so she is known by her figures.
    """
    people, days = results.people, _days_played(results)
    here = list(_who_have_played(venue.players.all()))
    known = pair(people, here)
    known |= _who_erased_themselves(venue, results, known)
    others = Player.objects.filter(venue__in=league.venues()).exclude(venue=venue)
    away = list(_who_have_played(others).select_related("venue"))
    elsewhere = pair([each for each in people if each not in known], away)
    known |= _not_in_two_places(league, elsewhere, days)
    new = [each.name for each in people if each not in known]
    alike = find_look_alikes(
        new, [each.name for each in here + away] + [each.name for each in people]
    )
    nights = {who.name: hers for who, hers in days.items()}
    matches = [Match(each, known.get(each)) for each in people]
    return [
        replace(each, looks_like=other)
        if (other := alike.get(each.entry.name)) and not days[each.entry] & nights.get(other, set())
        else each
        for each in matches
    ]


def _who_have_played(players: QuerySet[Player]) -> QuerySet[Player]:
    """Return those who have played, the most nights first.

    That includes anyone whose nights were all taken back, but who still has an adjustment, a merge
    or a row in a closed season. Importing her again must not make a second player beside those.
    """
    closed = Standing.objects.exclude(season__closed_at=None)
    on_record = (
        Q(nights__gt=0)
        | Q(pk__in=Adjustment.objects.values("player"))
        | Q(pk__in=Merge.objects.values("keep"))
        | Q(pk__in=Merge.objects.values("other"))
        | Q(pk__in=closed.values("player"))
    )
    played = players.filter(is_erased=False).annotate(nights=Count("entrances")).filter(on_record)
    return played.order_by("is_duplicate", "-nights", "created_at")


def _who_erased_themselves(
    venue: Venue, results: Results, known: dict[Listed, Player]
) -> dict[Listed, Player]:
    """Pair the erased players of the nights that were imported before with their rows.

    A club's sheet still has her name, and importing it again must not publish that. Her row is the
    one that has her figures on the most of those nights, and on at least half of them.
    """
    cards = Card.objects.filter(
        entrant__night__event__venue=venue,
        entrant__night__played_on__in=list(results.nights),
        entrant__night__imported__isnull=False,
    )
    erased = cards.filter(entrant__player__is_erased=True).order_by("pk")
    nights, same = Counter[Player](), Counter[tuple[Listed, Player]]()
    for card in erased.select_related("entrant__player", "entrant__night"):
        player, figures = card.entrant.player, card.card
        nights[player] += 1
        sheet = results.nights[card.entrant.night.played_on or date.min]
        same.update((who, player) for who in sheet if sheet[who] == figures)
    if not same:
        return {}
    accounted_for = set(cards.values_list("entrant__player", flat=True))
    pairs: dict[Listed, Player] = {}
    for (who, player), count in same.most_common():
        is_taken = who in pairs or (who in known and known[who].pk in accounted_for)
        if not is_taken and 2 * count >= nights[player] and player not in pairs.values():
            pairs[who] = player
    return pairs


def _days_played(results: Results) -> dict[Listed, set[date]]:
    days = defaultdict(set)
    for day, cards in results.nights.items():
        for who in cards:
            days[who].add(day)
    return days


def _not_in_two_places(
    league: League, pairs: dict[Listed, Player], days: dict[Listed, set[date]]
) -> dict[Listed, Player]:
    """Return the pairs, without anyone who played at another venue on one of the sheet's days."""
    if not pairs:
        return {}
    people, played = people_in(league), defaultdict[UUID, set[date | None]](set)
    entrants = Entrant.objects.filter(
        night__event__venue__in=league.venues(), night__played_on__in=set().union(*days.values())
    )
    for player, day in entrants.values_list("player", "night__played_on"):
        played[people.of(player)].add(day)
    return {
        who: player for who, player in pairs.items() if not days[who] & played[people.of(player.pk)]
    }
