"""Defines one table's part of the form in which the host enters the whole room's results."""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.ui.stale_forms import SHOWN
from games.nights.hosting.corrections import result_with_winner
from games.nights.house.counts import in_groups
from games.nights.storage.room import Room, TableInPlay, Team
from games.nights.views.result_form import ResultForm, Rows
from games.rules.entries import Result
from games.rules.seating import seats_of

SCORES = {"score-1", "score-2"}


class Side(NamedTuple):
    """Holds a team's column: whether it is marked as the winner, and its players' buncos."""

    team: Team
    is_chosen: bool
    buncos: list[tuple[str, forms.BoundField]]


class RoomTableForm(ResultForm):
    """Asks for a table's result, starting from what its pad has. Left alone, it changes nothing."""

    def __init__(self, *, table: TableInPlay, **options: Any) -> None:
        super().__init__(table=table, prefix=_prefix(table), **options)

    @classmethod
    def for_room(cls, room: Room, posted: QueryDict | None) -> list["RoomTableForm"]:
        """Return a form for each table. Each gets only its own fields, since it copies them."""
        if posted is None:
            return [cls(table=table) for table in room.tables]
        own = {_prefix(table): QueryDict(mutable=True) for table in room.tables}
        for name, values in posted.lists():
            if (fields := own.get(name.partition("-")[0])) is not None:
                fields.setlist(name, values)
        return [cls(table=table, data=own[_prefix(table)]) for table in room.tables]

    @property
    def changes(self) -> set[str]:
        """Return the names of the fields that differ from what the table has now."""
        return set(self.changed_data) - {SHOWN}

    @property
    def needs_points(self) -> bool:
        """Return whether one of the house's prizes goes by points."""
        return any(each.about == "points" for each in self.table.room.house.prizes.prizes)

    @property
    def has_folded_errors(self) -> bool:
        return any(not name.startswith(("winner", "buncos", "__")) for name in self.errors)

    def sides(self) -> list[Side]:
        chosen = str(self["winner"].value())
        return [
            Side(
                team,
                chosen == str(team.number),
                [(self.table.name(seat), self[f"buncos-{seat}"]) for seat in seats_of(team.number)],
            )
            for team in self.table.teams
        ]

    def other_grids(self) -> list[tuple[list[str], Rows]]:
        """Return the headings and rows of every count but buncos."""
        groups = in_groups([name for name in self.words if name != "buncos"])
        return [([self.words[name] for name in group], self.rows(group)) for group in groups]

    def clean(self) -> None:
        if self.errors:
            return
        if not self.cleaned_data["winner"] and not self.changes & SCORES:
            # A pad that was put down halfway has a score, which says nothing of who won.
            self.add_error("winner", _("Tap the team that won."))
            return
        super().clean()
        if not self.errors:
            self._check_winner_is_not_behind()

    def _check_winner_is_not_behind(self) -> None:
        result = self.result
        if result.score and result.score[result.winner - 1] < max(result.score):
            self.add_error("score-1", _("The winner has the lower score."))

    @property
    def result(self) -> Result:
        """Return the result. A score that she left alone is dropped if it has another winner."""
        result = super().result
        if self.changes & SCORES or not result.winner:
            return result
        return replace(result, score=result_with_winner(self.table, result.winner).score)

    def doubts(self) -> list[str]:
        """Return what to ask about before this table's result is saved."""
        if not self.changes:
            return []
        question = self.question()
        doubts = list(question.effects) if question else []
        if self.needs_points and not self.result.score:
            text = _("Table %(table)s has no points, and a prize goes by points.")
            doubts.append(text % {"table": self.table.row.number})
        return doubts


def _prefix(table: TableInPlay) -> str:
    return f"t{table.row.number}"
