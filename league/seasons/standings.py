"""Work a season's table out from the facts, and store it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from uuid import UUID

from django.db import transaction

from core.outbox.jobs import enqueue
from core.players.models import Player
from core.ui.links import site_url
from games.nights.models import Card, Night
from league.people.identity import people_in
from league.seasons import ranking
from league.seasons.counted_nights import nights_of
from league.seasons.finals_results import Winners, corrected, winners_by_the_cards
from league.seasons.models import Adjustment, RowOf, Season, Standing
from league.seasons.names import distinct_names
from league.seasons.ranking import Figures, Played, Row

RUNNERS = 5
COMPARED = ("rank", "points", "nights", "wins", "losses", "buncos")


@dataclass(frozen=True, slots=True)
class Table:
    """This is a season's table as computed, before it is saved."""

    nights: Sequence[Played[UUID]]
    standings: Sequence[Standing]
    others: dict[UUID, UUID]  # Players who go by another, and that other.
    race: dict[str, object]
    # For a row that is saved under another of her players, as after a merge: that player.
    saved_as: dict[UUID, UUID] = field(default_factory=dict)
    finals_winners: Winners = field(default_factory=dict)
    corrected_finals: Winners = field(default_factory=dict)

    def saved_player(self, row: Standing) -> UUID:
        return self.saved_as.get(row.player_id, row.player_id)

    @property
    def digest(self) -> str:
        """Return a hash of every row's rank and figures, to show whether a table has changed.

        A finals night that has been corrected changes it too. The name on a row does not.
        """
        rows = sorted(
            repr([self.saved_player(each), *(getattr(each, name) for name in COMPARED)])
            for each in self.standings
        )
        rows += map(repr, sorted(self.corrected_finals.items()))
        return sha256("".join(rows).encode()).hexdigest()


def compute_table(season: Season, events: Sequence[UUID] | None = None) -> Table:
    """Compute the season's table without saving it. `events` stand in for its chosen events."""
    people = people_in(season.league)
    finished = nights_of(season, events).filter(status=Night.Status.FINISHED)
    cards, goes_by = defaultdict(list), {}
    counted = Card.objects.filter(entrant__night__in=finished)
    for night, player, *figures in counted.values_list(
        "entrant__night", "entrant__player", *Figures._fields
    ):
        goes_by[player] = people.of(player)
        cards[night].append((goes_by[player], Figures(*figures)))
    in_order = finished.order_by("played_on", "event__starts_at", "event__venue__name", "pk")
    nights = [
        Played(day, venue, cards[pk])
        for pk, day, venue in in_order.values_list("pk", "played_on", "event__venue__name")
        if day and cards[pk]
    ]
    reasons, totals = defaultdict(list), Counter[UUID]()
    for each in Adjustment.objects.filter(season=season.pk).order_by("at", "pk"):
        goes_by[each.player_id] = people.of(each.player_id)
        reasons[people.of(each.player_id)].append([each.points, each.reason])
        totals[people.of(each.player_id)] += each.points
    rows = ranking.rank_players(season.scheme, nights, totals)
    by_pk = Player.objects.in_bulk([row.who for row in rows])
    names = distinct_names(by_pk.values(), public=True)
    rows.sort(
        key=lambda row: (
            row.rank or len(names) + 1,
            -row.points,
            -row.total("buncos"),
            names[row.who],
        )
    )
    standings = [
        _standing(season, row, by_pk[row.who], names[row.who], position, reasons[row.who])
        for position, row in enumerate(rows, 1)
    ]
    days, courses = ranking.race(season.scheme, rows[:RUNNERS], [each.day for each in nights])
    others = {player: person for player, person in goes_by.items() if player != person}
    race: dict[str, object] = {"days": [each.isoformat() for each in days], "points": courses}
    if not season.is_closed:
        return Table(nights, standings, others, race)
    winners = winners_by_the_cards(season)
    saved_as = _match_saved_rows(season, goes_by)
    return Table(nights, standings, others, race, saved_as, winners, corrected(season, winners))


def _match_saved_rows(season: Season, goes_by: dict[UUID, UUID]) -> dict[UUID, UUID]:
    """Pair each new row that is not saved under its own player with a saved row of her results."""
    saved = set(season.standings.values_list("player", flat=True))
    rows_of = RowOf.objects.filter(standing__season=season)
    went_by = dict(rows_of.values_list("player", "standing__player"))
    gone, pairs = saved - set(goes_by.values()), {}
    for player, person in sorted(goes_by.items()):
        was = went_by.get(player, player)
        if was in gone and person not in saved and person not in pairs:
            pairs[person] = was
            gone.remove(was)
    return pairs


def _standing(
    season: Season,
    row: Row[UUID],
    player: Player,
    name: str,
    position: int,
    reasons: list[list[object]],
) -> Standing:
    return Standing(
        season=season,
        player=player,
        public_name=name,
        position=position,
        rank=row.rank,
        previous_rank=row.previous_rank,
        points=row.points,
        nights=len(row.lines),
        **{figure: row.total(figure) for figure in ("wins", "losses", "buncos")},
        detail={
            "lines": [[line.day.isoformat(), *line[1:]] for line in row.lines],
            "adjustments": reasons,
        },
    )


def lock_season(season_id: UUID | str) -> Season | None:
    seasons = Season.objects.select_for_update(of=["self"], no_key=True).select_related(
        "league__venue"
    )
    return seasons.filter(pk=season_id).first()


@transaction.atomic
def recompute(season_id: UUID | str) -> Season | None:
    """Compute and store the season's table, and return the season unless it has been deleted.

    The lock stops a slow job from overwriting a newer table. A closed season is only flagged.
    """
    season = lock_season(season_id)
    if season is None:
        return None
    table, was_flagged = compute_table(season), season.is_flagged
    season.digest = table.digest
    if not season.is_closed:
        season.race = table.race
        RowOf.objects.filter(standing__season=season).delete()
        season.standings.only("pk", "season").delete()
        saved = {each.player_id: each for each in Standing.objects.bulk_create(table.standings)}
        RowOf.objects.bulk_create(
            RowOf(standing=saved[person], player_id=player)
            for player, person in table.others.items()
        )
    elif season.is_flagged and not was_flagged:
        arguments = {"season_id": str(season.pk), "site": site_url()}
        enqueue("seasons.mail_flag", venue_id=season.league.venue_id, at=None, **arguments)
    # A finals night that ends after the season has closed is no correction.
    season.finals_winners = table.finals_winners | season.finals_winners
    season.save(update_fields=["digest", "race", "finals_winners"])
    return season
