"""Add up all of one person's nights."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.players.models import Player
from core.ui.charts import Chart, periods, summed
from core.venues.models import Venue
from games.nights.models import Night
from games.prizes.models import Share
from games.rules.cards import Card
from games.rules.odds.luck import luck_in_buncos, luck_in_wins
from league.history.models import Summary
from league.people.identity import people_at
from league.seasons.models import RowOf, Standing

FEWEST_ROUNDS_TOGETHER = 2
USUAL_LUCK = (10, 90)  # Percentiles.


class Played(NamedTuple):
    """These are the fields of a night's summary that a career adds up."""

    day: date
    wins: int
    losses: int
    buncos: int
    minis: int
    points: int
    place: int
    has_record: bool
    results: str
    partners: dict[str, list[int]]
    rated_buncos: int
    expected_buncos: float


@dataclass(frozen=True, slots=True)
class Luck:
    """Luck compares a player's wins or buncos with what the dice give on average."""

    actual: int
    expected: float
    percentile: int  # Among players with as many rolls.
    nights: int  # How many nights recorded enough to be rated.

    @property
    def verdict(self) -> str:
        if self.percentile > USUAL_LUCK[1]:
            return _("The dice have been kind.")
        return (
            _("The dice have been unkind.")
            if self.percentile < USUAL_LUCK[0]
            else _("That is ordinary luck.")
        )


@dataclass(frozen=True, slots=True)
class Partner:
    name: str
    rounds: int
    wins: int


@dataclass(frozen=True, slots=True)
class Best:
    what: str
    label: str
    figure: int
    day: date


@dataclass(frozen=True, slots=True)
class Streaks:
    wins: int
    losses: int
    current_wins: int
    nights_with_a_bunco: int


class Career:
    """A career adds up the nights of the players who are one person."""

    def __init__(self, players: Sequence[Player]) -> None:
        self.players = players
        self.summaries = Summary.objects.filter(player__in=players).order_by("-starts_at", "-pk")

    @cached_property
    def nights(self) -> list[Played]:
        """Return her nights, the earliest first."""
        return [Played(*each) for each in self.summaries.reverse().values_list(*Played._fields)]

    @cached_property
    def venue(self) -> Venue | None:
        """Return the venue where she played last. Dates of no one venue are written its way."""
        return Venue.objects.filter(pk__in=self.summaries.values("player__venue")[:1]).first()

    @cached_property
    def totals(self) -> Card:
        names = ("wins", "losses", "buncos", "minis", "points")
        return Card(**{name: sum(getattr(each, name) for each in self.nights) for name in names})

    @cached_property
    def luck_in_wins(self) -> Luck | None:
        """Compare her wins with half of her rounds, or return None if none were recorded.

        Either team is as likely to win a round, whatever the rules.
        """
        rated = [each for each in self.nights if each.has_record]
        wins, losses = sum(each.wins for each in rated), sum(each.losses for each in rated)
        return (
            Luck(wins, (wins + losses) / 2, _percentile(luck_in_wins(wins, losses)), len(rated))
            if wins + losses
            else None
        )

    @cached_property
    def luck_in_buncos(self) -> Luck | None:
        """Compare her buncos with the dice, or return None if no night recorded enough."""
        rated = [each for each in self.nights if each.expected_buncos]
        buncos, expected = (
            sum(each.rated_buncos for each in rated),
            sum(each.expected_buncos for each in rated),
        )
        return (
            Luck(buncos, expected, _percentile(luck_in_buncos(buncos, expected)), len(rated))
            if rated
            else None
        )

    @cached_property
    def streaks(self) -> Streaks:
        """Return her longest runs.

        A run of rounds carries on into her next night, unless that has only a card.
        """
        rounds = "".join(each.results or " " for each in self.nights)
        buncos = "".join("B" if each.buncos else " " for each in self.nights)
        return Streaks(
            _longest_run("W", rounds),
            _longest_run("L", rounds),
            len(rounds) - len(rounds.rstrip("W")),
            _longest_run("B", buncos),
        )

    @cached_property
    def bests(self) -> list[Best]:
        """Return her best night for each figure, leaving out any whose best is zero."""
        labels = {
            "wins": _("Most wins in a night"),
            "buncos": _("Most buncos in a night"),
            "points": _("Most points in a night"),
        }
        bests = []
        for what, label in labels.items() if self.nights else ():
            figures = [getattr(each, what) for each in self.nights]
            bests.append(
                Best(what, label, max(figures), self.nights[figures.index(max(figures))].day)
            )
        if best := min(self.nights, key=lambda each: each.place, default=None):
            bests.append(Best("place", _("Best place in a night"), best.place, best.day))
        return [each for each in bests if each.figure]

    @cached_property
    def luckiest_partner(self) -> Partner | None:
        """Return the partner with whom she is furthest above winning half of their rounds."""
        by_player: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for night in self.nights:
            for player, (rounds, wins) in night.partners.items():
                by_player[player][0] += rounds
                by_player[player][1] += wins
        people, together = (
            people_at({each.venue_id for each in self.players}),
            dict[UUID, tuple[int, int]](),
        )
        for player, (rounds, wins) in by_player.items():
            before = together.get(person := people.of(UUID(player)), (0, 0))
            together[person] = before[0] + rounds, before[1] + wins
        lucky = [
            person
            for person, (rounds, wins) in together.items()
            if rounds >= FEWEST_ROUNDS_TOGETHER and 2 * wins > rounds
        ]
        lucky.sort(
            key=lambda person: (
                together[person][0] - 2 * together[person][1],
                together[person][0],
                person,
            )
        )
        known = Player.objects.filter(is_erased=False).in_bulk(lucky[:10] or [UUID(int=0)])
        return next(
            (Partner(known[each].public_name, *together[each]) for each in lucky if each in known),
            None,
        )

    @cached_property
    def chart(self) -> Chart | None:
        """Return a chart of her wins and losses, or None if it would have fewer than two bars."""
        by = periods([each.day for each in self.nights], self.venue)
        series = [
            summed(label, [getattr(each, name) for each in self.nights], by)
            for name, label in (("wins", _("Wins")), ("losses", _("Losses")))
        ]
        return (
            Chart(_("Rounds won and lost"), [label for label, _places in by], series, as_bars=True)
            if len(by) > 1
            else None
        )

    def latest_first(self) -> QuerySet[Summary]:
        return self.summaries.select_related(
            "night__event__venue", "night__rules", "entrant__card"
        ).defer("partners")

    def prizes(self) -> QuerySet[Share]:
        shares = Share.objects.filter(
            entrant__player__in=self.players, award__night__status=Night.Status.FINISHED
        ).select_related("award__night__event__venue", "award__night__rules")
        return shares.order_by("-award__night__played_on", "pk")

    def standings(self) -> QuerySet[Standing]:
        """Return her row in each season, including rows that she was merged into."""
        merged = RowOf.objects.filter(player__in=self.players).values("standing")
        hers = Standing.objects.filter(player__in=self.players) | Standing.objects.filter(
            pk__in=merged
        )
        return (
            hers.select_related("season__league__venue")
            .defer("detail", "season__race")
            .order_by("-season__starts_on", "season__name")
        )


def _longest_run(letter: str, text: str) -> int:
    return max(map(len, re.findall(f"{letter}+", text)), default=0)


def _percentile(share: float) -> int:
    return min(max(round(100 * share), 1), 99)
