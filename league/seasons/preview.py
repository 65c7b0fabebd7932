"""Show how a table that has not been saved differs from the one that has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from league.seasons.finals_results import FinalsChange, finals_changes
from league.seasons.models import Season, Standing
from league.seasons.names import distinct_names
from league.seasons.standings import COMPARED, compute_table

SKEW = 1.5  # Warn when the longest night has this many times the rounds of the shortest.


@dataclass(frozen=True, slots=True)
class Difference:
    """A difference pairs one player's saved row with her new one.

    A row that appears has no `before`, and one that goes has no `after`.
    """

    before: Standing | None
    after: Standing | None
    label: str = ""  # Her full name, with a number if another row has it too.

    @property
    def name(self) -> str:
        return self.label or next(each.player.name for each in (self.after, self.before) if each)

    @property
    def rank_changed(self) -> bool:
        """Return whether the row was there before, with another rank or none."""
        rank_after = self.after.rank if self.after else None
        return self.before is not None and self.before.rank != rank_after

    @property
    def points_changed(self) -> bool:
        """Return whether the row was there before, and its points change or it goes."""
        points_after = self.after.points if self.after else None
        return self.before is not None and self.before.points != points_after

    @property
    def buncos_changed(self) -> bool:
        """Return whether the row is in both tables, with different numbers of buncos."""
        return bool(self.before and self.after and self.before.buncos != self.after.buncos)

    @property
    def differs(self) -> bool:
        return any(
            getattr(self.before, each, None) != getattr(self.after, each, None) for each in COMPARED
        )


@dataclass(frozen=True, slots=True)
class Preview:
    nights: int
    rows: list[Difference]
    warnings: list[str]
    digest: str
    finals: list[FinalsChange] = field(default_factory=list)
    merged_into: dict[UUID, UUID] = field(default_factory=dict)

    @property
    def changed(self) -> list[Difference]:
        return [each for each in self.rows if each.differs]

    @property
    def names(self) -> dict[UUID, str]:
        """Return the name on each row, by every player whose results it has."""
        names = {
            row.player_id: each.name
            for each in self.rows
            for row in (each.before, each.after)
            if row
        }
        return {
            player: names[person] for player, person in self.merged_into.items() if person in names
        } | names

    @property
    def first_changes(self) -> bool:
        """Return whether first place changes hands."""
        were, are = set(), set()
        for each in self.rows:
            if each.before and each.before.rank == 1:
                player = (each.after or each.before).player_id
                were.add(self.merged_into.get(player, player))
            if each.after and each.after.rank == 1:
                are.add(each.after.player_id)
        return were != are


def preview(season: Season, events: Sequence[UUID] | None = None) -> Preview:
    """Compute the season's table without saving it, and compare it with the saved one."""
    table = compute_table(season, events)
    saved = Standing.objects.filter(season=season.pk).select_related("player").defer("detail")
    before = {each.player_id: each for each in saved}
    pairs = [(before.pop(table.saved_player(each), None), each) for each in table.standings]
    names = distinct_names(each.player for each in (*table.standings, *before.values()))
    rows = [Difference(old, new, names[new.player_id]) for old, new in pairs]
    rows += [Difference(each, None, names[each.player_id]) for each in before.values()]
    warnings, scheme = [], season.scheme
    lengths = sorted(filter(None, (night.rounds for night in table.nights)))
    if lengths and scheme.rewards_length and lengths[-1] >= SKEW * lengths[0]:
        text = _(
            "These nights run from %(short)s to %(long)s rounds, so whoever came to the long ones "
            "has a head start. Points for the night’s placing treat all nights alike."
        )
        warnings.append(text % {"short": lengths[0], "long": lengths[-1]})
    has_points = any(
        card.points
        for night in table.nights
        if not any(each.wins for _who, each in night.cards)
        for _who, card in night.cards
    )
    if has_points and not (scheme.per_card_point or scheme.placing):
        warnings.append(_("Some nights have points and no wins. To use them, count card points."))
    finals = finals_changes(season, table.finals_winners)
    return Preview(len(table.nights), rows, warnings, table.digest, finals, table.others)
