"""Says where players were in the last round, and where they are now."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from games.nights.models import Night, Round, Seat


def moves_from(night: Night, tables: Collection[int]) -> dict[int, list[str]]:
    """Return a line for each such player, by the number of her table in the last round."""
    before = Seat.objects.filter(
        round__night=night,
        round__number=night.round.number - 1,
        round__status=Round.Status.CLOSED,
        table__in=tables,
    )
    was_at = dict(before.values_list("entrant", "table"))
    now = night.round.seats.filter(entrant__in=before.values("entrant")).order_by("table", "number")
    sits_out, stays = _("%(name)s sits out"), _("%(name)s stays")
    goes = _("%(name)s to table %(table)s")
    moves: dict[int | None, list[str]] = defaultdict(list)
    names = ("entrant__distinct_name", "entrant__public_name")
    for entrant, to, distinct, public in now.values_list("entrant", "table", *names):
        text = sits_out if to is None else stays if to == was_at.get(entrant) else goes
        moves[was_at.get(entrant)].append(text % {"name": distinct or public, "table": to})
    return {number: moves[number] for number in tables}


def places_before(round_: Round) -> dict[str, tuple[int | None, int | None]]:
    """Return the table and the seat that each player had in the round before, by her full name."""
    seats = Seat.objects.filter(
        round__night=round_.night_id,
        round__number=round_.number - 1,
        round__status=Round.Status.CLOSED,
    )
    rows = seats.values_list("entrant__name", "table", "number")
    return {name: (table, seat) for name, table, seat in rows}
