"""Finds who leads for each prize while a night is in play."""

from typing import NamedTuple

from django.core.cache import caches

from games.nights.house import House
from games.nights.models import Night, RoundCard
from games.nights.storage.cards import extras_of, totals_of
from games.prizes.wording import prize_name
from games.rules.leaders import Scores, leaders_of
from games.rules.prizes import Category

MOST_PRIZES, MOST_NAMES = 4, 2


class Lead(NamedTuple):
    prize: str
    names: list[str]
    others: int  # How many more are level with those.
    how_many: int


def race_of(night: Night) -> list[Lead]:
    """Return who leads each prize for the most of something. It changes only with the layout."""
    key = f"race:{night.pk}:{night.layout}"
    return caches["fragments"].get_or_set(key, lambda: _leads(night), 60) or []


def _leads(night: Night) -> list[Lead]:
    house, played = House.stored(night.rules), RoundCard.objects.filter(round__night=night)
    totals, extras = totals_of(played), extras_of(played)
    playing = {each.name: each for each in night.entrants.all() if each.pk in totals}
    scores = Scores(
        {name: totals[each.pk] for name, each in playing.items()},
        {name: extras.get(each.pk, {}) for name, each in playing.items()},
    )
    leads = []
    for prize in house.prizes.prizes:
        is_a_race = prize.kind is Category.MOST and prize.place == 1
        leaders = leaders_of(prize, scores) if is_a_race else []
        if leaders and (count := scores.count(prize, leaders[0])):
            names = [playing[each].shown_name for each in leaders[:MOST_NAMES]]
            leads.append(
                Lead(prize_name(prize, house.customs), names, len(leaders) - len(names), count)
            )
    return leads[:MOST_PRIZES]
