"""Taps as a pad sends them, and the check that none was lost."""

from collections import Counter
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

import aiohttp

from benchmarks.load import fetch, timed
from benchmarks.site import Json, check
from games.nights.models import Entry


class Taps:
    def __init__(self) -> None:
        self.sent: Counter[str] = Counter()  # By round.

    async def send(self, http: aiohttp.ClientSession, table: Json, entry: Json) -> float:
        """Gives the milliseconds until its answer."""
        tap = {
            "id": str(uuid4()),
            "round": table["round"],
            "round_id": table["round_id"],
            "phone": str(uuid5(NAMESPACE_URL, table["key"])),
        }
        took = await timed(fetch(http, table["entries_url"], tap | entry))
        self.sent[table["round_id"]] += 1
        return took

    def check_stored(self) -> None:
        for round_id, count in self.sent.items():
            stored = Entry.objects.filter(round=UUID(round_id)).exclude(table=None).count()
            check(stored == count, f"{count} taps were answered, and {stored} are stored.")
