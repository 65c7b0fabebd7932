"""What each compiled query saves, as a share of the busy request that gains most from it."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from django.db import transaction
from django.test import Client

from benchmarks.figures import Figure
from benchmarks.seeding import started_night, tally
from benchmarks.site import Site, check
from bookings.events.models import Event
from bookings.reservations.models import Ticket
from core.compiled import compiled
from core.outbox.runner import run_due
from core.players.matching import player_for

TURNS = 21
LEAST_PERCENT = 2  # A query that saves less than this should be a plain queryset.
Query = compiled[..., Any]


def measure(site: Site) -> Iterator[Figure]:
    """Run each request in this process, with no server or worker to take the CPU or the jobs."""
    logging.disable(logging.INFO)
    requests = _busy_requests(site)
    for process in site.processes:
        process.terminate()
        process.wait()
    savings: dict[str, list[tuple[float, str]]] = {}
    for name, (prepare, request) in requests.items():
        prepare()
        request()  # The first of each kind fills caches.
        run_due()
        prepare()
        calls = _compiled_calls(request)
        whole = _seconds(request, prepare)
        saved: dict[str, float] = defaultdict(float)
        for query, arguments in calls:
            saved[query.name] += _seconds_saved(query, arguments)
        for query_name, seconds in saved.items():
            savings.setdefault(query_name, []).append((100 * seconds / whole, name))
    for query in sorted(compiled.every, key=lambda each: each.name):
        percent, name = max(savings.get(query.name, [(0, "no busy request")]))
        what = f"{query.name} saves, in % of {name}"
        yield Figure(what, percent, at_least=LEAST_PERCENT, is_absolute=True)


def _busy_requests(site: Site) -> dict[str, tuple[Callable[[], object], Callable[[], object]]]:
    """Return what a whole room asks for at once, each with a step that prepares for it."""
    night, event = started_night(site, 10), site.new_event(400)
    client, table = Client(headers={"Host": "localhost"}), night["tables"][1]
    page = f"/e/{event['id']}/"
    ticket = Ticket.objects.filter(booking__event=night["id"])[0].get_absolute_url()

    venue, regulars = Event.objects.get(pk=event["id"]).venue, list[str]()

    def get(path: str) -> None:
        check(client.get(path).status_code == 200, f"{path} did not open.")

    def tap() -> None:
        body = {"id": str(uuid4()), "round": 1, **tally(0)}
        answer = client.post(table["entries_url"], body, content_type="application/json")
        check(answer.status_code == 200, "A tap was refused.")

    def book(address: str = "") -> None:
        client.cookies.clear()  # Otherwise she is the last buyer, who has gone back to her form.
        form = {"name": "Ann Lee", "email": address or _new_address(), "nonce": uuid4().hex}
        check(client.post(page, form).status_code == 302, "A booking was refused.")

    def add_regular() -> None:
        regulars.append(player_for(venue, "Ann Lee", _new_address()).email)

    return {
        "a tap": (run_due, tap),
        "a pad": (run_due, partial(get, f"/api/v1/tables/{table['key']}/")),
        "a ticket": (run_due, partial(get, ticket)),
        "the big screen": (run_due, partial(get, night["screen_url"])),
        "an event's page": (run_due, partial(get, f"{page}?unshared")),
        "a booking": (run_due, book),
        "a regular's booking": (add_regular, lambda: book(regulars.pop())),
        "a booking's mail": (book, run_due),
    }


def _new_address() -> str:
    return f"{uuid4().hex}@example.com"


def _compiled_calls(request: Callable[[], object]) -> list[tuple[Query, tuple[Any, ...]]]:
    with patch.object(compiled, "__call__", autospec=True, side_effect=compiled.__call__) as spy:
        request()
    return [(each.args[0], each.args[1:]) for each in spy.call_args_list]


@transaction.atomic
def _seconds_saved(query: Query, arguments: tuple[Any, ...]) -> float:
    return _seconds(lambda: list(query.queryset(*arguments))) - _seconds(partial(query, *arguments))


def _seconds(action: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> float:
    """Return the median of the CPU time that this process spends on the action."""
    took = []
    for _turn in range(TURNS):
        prepare()
        began = time.process_time()
        action()
        took.append(time.process_time() - began)
    return median(took)
