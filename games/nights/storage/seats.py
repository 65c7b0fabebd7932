"""Reads and writes a round's seating, and creates the tables that it needs."""

from collections import defaultdict
from uuid import UUID

from games.nights.models import Night, Round, Seat, Table
from games.rules.seating import SEATS, Seating


def load_seatings(rounds: list[Round]) -> list[Seating]:
    """Return each round's seating. In the rules library, a player is her entrant's name."""
    places: dict[UUID, dict[tuple[int | None, int | None], str]] = defaultdict(dict)
    sitting_out = defaultdict(list)
    seats = Seat.objects.filter(round__in=rounds).order_by("pk")
    for round_id, table, seat, name in seats.values_list(
        "round", "table", "number", "entrant__name"
    ):
        if table is None:
            sitting_out[round_id].append(name)
        else:
            places[round_id][table, seat] = name
    return [
        Seating(
            tuple(
                tuple(places[round_.pk].get((table, seat)) for seat in range(1, SEATS + 1))
                for table in range(1, round_.table_count + 1)
            ),
            tuple(sitting_out[round_.pk]),
        )
        for round_ in rounds
    ]


def store_seating(night: Night, round_: Round, seating: Seating) -> None:
    """Replace a round's seats, and create any tables that they need."""
    ids = dict(night.entrants.values_list("name", "pk"))
    seated = [
        Seat(round=round_, entrant_id=ids[name], table=table, number=seat)
        for name, (table, seat) in seating.places()
    ]
    sitting_out = [Seat(round=round_, entrant_id=ids[name]) for name in seating.sitting_out]
    round_.seats.all().delete()
    Seat.objects.bulk_create(seated + sitting_out)
    round_.table_count = len(seating.tables)
    round_.save(update_fields=["table_count"])
    create_tables(night, round_.table_count)


def create_tables(night: Night, count: int) -> None:
    """Make sure that there are this many. A code that clashes with another is drawn again."""
    while missing := set(range(1, count + 1)).difference(
        night.tables.values_list("number", flat=True)
    ):
        tables = (Table(night=night, number=number) for number in missing)
        Table.objects.bulk_create(tables, ignore_conflicts=True)
