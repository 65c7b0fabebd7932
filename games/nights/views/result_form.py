"""Defines the form in which the host enters a table's whole result."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.ui.confirming import Confirmation
from core.ui.forms import CountField
from core.ui.stale_forms import StaleCheckMixin
from games.nights.house.counts import Column, in_groups
from games.nights.house.words import count_word, outcome_word
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import (
    MAX_COUNT,
    MAX_SCORE,
    NONE_EACH,
    BySeat,
    Result,
    leader_of,
    named_counts,
)
from games.rules.seating import SEATS, TEAMS, seats_of

CARD_COUNTS = {"buncos": Outcome.BUNCO, "minis": Outcome.MINI, "wipeouts": Outcome.WIPEOUT}
SEAT_NUMBERS = range(1, SEATS + 1)
MOST_LIKELY = 5  # Of one player's rolls of one kind in a round.
MOST_LIKELY_GOALS = 10  # A score is unlikely above this many times the goal.
Rows = list[tuple[str, list[forms.BoundField]]]


class ResultForm(StaleCheckMixin, forms.Form):
    """Asks for a table's winner, both scores, and each seat's count of each roll."""

    def __init__(self, *, table: TableInPlay, **options: Any) -> None:
        super().__init__(**options)
        self.table, state = table, table.state
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winners"),
            choices=[(team.number, team.label) for team in table.teams],
            help_text=_("Needed only if the scores do not say."),
            coerce=int,
            required=False,
            initial=state.winner,
            widget=forms.RadioSelect({"class": "choices"}),
        )
        for team in table.teams:
            score = team.score if state.way and state.has_score else None
            self.fields[f"score-{team.number}"] = CountField(team.label, MAX_SCORE, initial=score)
        self.words = {
            name: outcome_word(outcome, table.room.house.customs)
            for name, outcome in CARD_COUNTS.items()
            if outcome is not Outcome.WIPEOUT
            or state.rules.can_wipe_out(state.target)
            or any(state.wipeouts)  # Totals are taken as written, and saving must not lose them.
        }
        self.named = {f"named{at}": each.name for at, each in enumerate(state.rules.named_rolls)}
        self.words |= self.named
        for name, word in self.words.items():
            for seat, count in enumerate(
                state.counts.get(self.named.get(name, name), NONE_EACH), 1
            ):
                label = f"{table.name(seat)}: {word}"
                self.fields[f"{name}-{seat}"] = CountField(label, MAX_COUNT, initial=count or None)

    def scores(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Return each team's names with its score field."""
        return [(team.label, [self[f"score-{team.number}"]]) for team in self.table.teams]

    def rows(self, names: Iterable[str] = ()) -> Rows:
        """Return each seat's name with its fields for these counts, or for all of them."""
        return [
            (self.table.name(seat), [self[f"{name}-{seat}"] for name in names or self.words])
            for seat in SEAT_NUMBERS
        ]

    def grids(self) -> list[tuple[list[str], Rows]]:
        """Return the counts' headings and rows, in as many grids as it takes to fit a phone."""
        groups = in_groups([Column(name, word) for name, word in self.words.items()])
        return [
            ([each.heading for each in group], self.rows([each.of for each in group]))
            for group in groups
        ]

    def clean(self) -> None:
        missing = [
            name for name in ("score-1", "score-2") if self.cleaned_data.get(name, 0) is None
        ]
        if len(missing) == 1:
            self.add_error(missing[0], _("Give both scores, or neither."))
        elif not self.errors:
            self._settle_winner()

    def _settle_winner(self) -> None:
        """Let the scores name the winners, unless the host has chosen them herself.

        The choice that the page opened with is not hers, so it gives way to new scores.
        """
        score, chosen = self.result.score, self.cleaned_data["winner"]
        if not chosen or "winner" not in self.changed_data:
            self.cleaned_data["winner"] = (score and leader_of(score)) or chosen
        if not self.cleaned_data["winner"]:
            self.add_error("winner", _("Choose the winners."))

    @property
    def result(self) -> Result:
        data = self.cleaned_data
        score = tuple(data[f"score-{team}"] for team in TEAMS)
        buncos, minis, wipeouts = map(self._typed, CARD_COUNTS)
        named = named_counts({roll: self._typed(name) for name, roll in self.named.items()})
        return Result(
            data["winner"], None if None in score else score, buncos, minis, wipeouts, named
        )

    def _typed(self, name: str) -> BySeat:
        return tuple(self.cleaned_data.get(f"{name}-{seat}") or 0 for seat in SEAT_NUMBERS)

    def question(self) -> Confirmation | None:
        """Return what to ask before a valid result is saved, if its figures are unlikely."""
        doubts = [*self._doubts_about_scores(), *self._doubts_about_counts()]
        if not doubts:
            return None
        return Confirmation(_("Are these figures right?"), doubts, _("Save them as they are"))

    def _doubts_about_scores(self) -> Iterator[str]:
        result, rules = self.result, self.table.state.rules
        for team, score in zip(self.table.teams, result.score or (), strict=False):
            places = [seat - 1 for seat in seats_of(team.number)]
            least = sum(
                result.buncos[at] * rules.bunco_points + result.minis[at] * rules.mini_points
                for at in places
            )
            words = {"team": team.label, "score": score, "least": least, "goal": rules.goal}
            # A wipeout takes points away, and many tables stop writing them down at the goal.
            may_be_less = score == rules.goal or any(result.wipeouts[at] for at in places)
            if score < least and not may_be_less:
                text = _(
                    "%(team)s scored %(score)s, but their %(buncos)s and %(minis)s are worth "
                    "%(least)s."
                )
                customs = self.table.room.house.customs
                yield text % (words | {of: count_word(of, customs) for of in ("buncos", "minis")})
            elif score > MOST_LIKELY_GOALS * max(rules.goal, rules.bunco_points):
                yield _("%(team)s have %(score)s, in a round that is played to %(goal)s.") % words

    def _doubts_about_counts(self) -> Iterator[str]:
        for name, word in self.words.items():
            for seat, count in enumerate(self._typed(name), 1):
                if count > MOST_LIKELY:
                    words = {"name": self.table.name(seat), "count": count, "word": word}
                    yield _("%(name)s has %(count)s × %(word)s in one round.") % words
