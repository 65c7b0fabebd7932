"""Taps as a pad sends them, and the check that none was lost."""

from collections import Counter
from uuid import NAMESPACE_URL, uuid4, uuid5

import aiohttp
from django.db.models import Count

from benchmarks.load import fetch, timed
from benchmarks.site import Json, check
from games.nights.models import Entry

PAD_GIVES_UP_AFTER = 8  # Seconds.


def tap_body(table: Json, entry: Json) -> Json:
    """Return the request that the table's pad would send for this entry."""
    phone = str(uuid5(NAMESPACE_URL, table["key"]))
    sent_with = {"round": table["round"], "round_id": table["round_id"], "phone": phone}
    return {"id": str(uuid4()), **sent_with, "waited": 0, **entry}


class Taps:
    def __init__(self) -> None:
        self.sent: Counter[str] = Counter()  # By round.

    async def send(self, http: aiohttp.ClientSession, table: Json, entry: Json) -> float:
        """Gives the milliseconds until its answer."""
        took = await timed(fetch(http, table["entries_url"], tap_body(table, entry)))
        self.sent[table["round_id"]] += 1
        return took

    @staticmethod
    def stored() -> Counter[str]:
        counts = Entry.objects.exclude(table=None).values_list("round").annotate(Count("pk"))
        return Counter({str(round_id): count for round_id, count in counts})

    def check_stored(self) -> None:
        stored = self.stored()
        for round_id, count in self.sent.items():
            check(
                stored[round_id] == count, f"{count} taps were answered, and some are not stored."
            )
