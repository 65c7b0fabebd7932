"""Set a scene through the site's own actions, where the API would take too long."""

import json
import time
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from benchmarks.site import Json, Site, check
from bookings.events.models import Event
from bookings.rosters.importing import import_guests
from bookings.rosters.roster import Listed
from core.accounts.models import User
from core.outbox.models import Job
from games.nights.models import Entry
from games.nights.storage.queries import nights
from games.nights.storage.room import Room
from games.nights.storage.tables import save_table

TAPS_IN_A_ROUND = 22


def listed_guests(tables: int) -> list[Listed]:
    return [Listed(n, f"Player {n}", f"p{n}@example.com") for n in range(4 * tables)]


def booked_event(site: Site, tables: int, sets: int = 1) -> str:
    """Make a fully booked event, and return its path in the API."""
    event = site.new_event(4 * tables)
    import_guests(Event.objects.get(pk=event["id"]), listed_guests(tables))
    site.host("PUT", f"events/{event['id']}/rules/", {"preset": "bar", "sets": sets})
    return f"events/{event['id']}/"


def started_night(site: Site, tables: int, sets: int = 1) -> Json:
    path = booked_event(site, tables, sets)
    night: Json = site.host("POST", f"{path}night/", {"players": "booked"})
    return {**night, "path": f"{path}night/", "id": UUID(path.split("/")[1])}


def tally(number: int) -> Json:
    """Return one of a table's taps.

    A table's taps in a round end 15 to 7, so that none rings the bell or ties.
    """
    return {"type": "tally", "score": "one", "team": 2 if number % 3 == 1 else 1}


def play_round(night_id: UUID) -> None:
    """Store every table's taps for a round, and then the host's bell."""
    fill_round(night_id)
    bell = {"type": "bell", "by_host": True}
    Entry.objects.create(round=nights().get(pk=night_id).round, data=bell)


def tap_round(night_id: UUID, *, rings: bool = True) -> None:
    """Enter every table's taps, and leave the tables' rows as those taps would have."""
    (play_round if rings else fill_round)(night_id)
    with transaction.atomic():
        for table in Room.load(nights().get(pk=night_id)).tables:
            save_table(table)


def fill_round(night_id: UUID, first_table: int = 1) -> None:
    uid = "gen_random_uuid()" if settings.DATABASE_URL else "lower(hex(randomblob(16)))"
    as_json = "CAST(%s AS jsonb)" if settings.DATABASE_URL else "%s"
    one_tap_each = f"""
        INSERT INTO nights_entry (round_id, table_id, uid, data, created_at)
        SELECT current_id, nights_table.id, {uid}, {as_json}, CURRENT_TIMESTAMP
        FROM nights_table JOIN nights_night ON event_id = night_id
        WHERE night_id = %s AND number >= %s
    """
    with transaction.atomic(), connection.cursor() as cursor:
        for number in range(TAPS_IN_A_ROUND):
            cursor.execute(one_tap_each, [json.dumps(tally(number)), night_id.hex, first_table])


def analyze_database() -> None:
    """Vacuum and analyze PostgreSQL, as autovacuum would have while a real history built up."""
    if settings.DATABASE_URL:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def bytes_an_entry() -> float:
    """Return the bytes that one entry takes on PostgreSQL, with its indexes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_total_relation_size('nights_entry')")
        return int(cursor.fetchone()[0]) / Entry.objects.count()


def session_of(email: str) -> dict[str, str]:
    client = Client()
    client.force_login(User.objects.for_email(email))
    return {name: each.value for name, each in client.cookies.items()}


def wait_for_jobs() -> None:
    for _turn in range(3000):
        if not Job.objects.exclude(attempts=0, due_at__gt=timezone.now()).exists():
            return
        time.sleep(0.2)
    check(False, "The outbox did not empty.")
