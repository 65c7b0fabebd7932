"""Work out season prizes and the hall of fame."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import models
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from league.leagues.models import League
from league.people.identity import people_in
from league.seasons.finals_results import winners_in_the_hall
from league.seasons.models import Season, Standing


class Honor(models.TextChoices):
    FIRST = "first", _("Champion")
    SECOND = "second", _("Second place")
    THIRD = "third", _("Third place")
    BUNCOS = "most_buncos", _("Most buncos")
    WINS = "most_wins", _("Most wins")
    LOSSES = "most_losses", _("Most losses")
    NIGHTS = "most_nights", _("Most nights")


PLACES = {Honor.FIRST: 1, Honor.SECOND: 2, Honor.THIRD: 3}
MOST_WINNERS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Prize:
    honour: Honor
    reward: str
    winners: list[Standing]

    @property
    def first_winners(self) -> list[Standing]:
        """Return as many winners as a list of prizes has room for."""
        return self.winners[:MOST_WINNERS_SHOWN]

    @property
    def has_more_winners(self) -> bool:
        """Return whether `first_winners` leaves anyone out."""
        return len(self.winners) > MOST_WINNERS_SHOWN

    @property
    def public_names(self) -> list[str]:
        return [each.public_name for each in self.winners]


@dataclass(frozen=True, slots=True)
class Plaque:
    """A plaque shows one closed season in the hall of fame."""

    season: Season
    prizes: list[Prize]  # The champion's comes first.
    finals_winners: list[str]


@dataclass(frozen=True, slots=True)
class HallOfFame:
    plaques: list[Plaque]
    titles: list[tuple[str, int]]


def prizes_of(season: Season, standings: Sequence[Standing]) -> list[Prize]:
    """Return the season's prizes with their winners, the champion's first.

    Only ranked players can win. Two who tie for first share the first prize and the second.
    """
    ranked, prizes = [each for each in standings if each.rank], []
    for honour in Honor:
        if honour in PLACES:
            ranks = [each.rank for each in ranked[PLACES[honour] - 1 : PLACES[honour]]]
            winners = [each for each in ranked if each.rank in ranks]
        else:
            figure = honour.value.removeprefix("most_")
            most = max((getattr(each, figure) for each in ranked), default=0)
            winners = [each for each in ranked if getattr(each, figure) == most > 0]
        if honour is Honor.FIRST or season.prizes.get(honour):
            prizes.append(Prize(honour, season.prizes.get(honour, ""), winners))
    return prizes


def prize_contenders(season: Season, table: QuerySet[Standing]) -> QuerySet[Standing]:
    """Return the only rows of a season's table that `prizes_of` needs."""
    ranked = table.exclude(rank=None)
    given = (each for each in Honor if each not in PLACES and season.prizes.get(each))
    figures = [each.value.removeprefix("most_") for each in given]
    most = ranked.aggregate(**{f"most_{each}": Max(each, default=0) for each in figures})
    leads = (Q(**{each: most[f"most_{each}"] or -1}) for each in figures)
    return ranked.filter(Q(Q(rank__lte=len(PLACES)), *leads, _connector=Q.OR))


def hall_of_fame(league: League) -> HallOfFame:
    """Return a plaque for each closed season, the latest first, and each champion's titles."""
    seasons = list(league.seasons.exclude(closed_at=None).order_by("-ends_on", "name"))
    tables = {
        each.pk: list(prize_contenders(each, each.standings.defer("detail"))) for each in seasons
    }
    plaques = [
        Plaque(season, prizes_of(season, tables[season.pk]), winners_in_the_hall(season))
        for season in seasons
    ]
    people, titles, names = people_in(league), Counter[UUID](), dict[UUID, str]()
    for champion in (each for plaque in plaques for each in plaque.prizes[0].winners):
        titles[people.of(champion.player_id)] += 1
        names.setdefault(people.of(champion.player_id), champion.public_name)
    return HallOfFame(plaques, [(names[person], count) for person, count in titles.most_common()])
