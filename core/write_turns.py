"""Let other requests write during a long job. SQLite has one writer at a time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from django.db import connection, transaction

Item = TypeVar("Item")
SECONDS_IN_A_TURN = 0.25
PAUSE_SECONDS = 0.11  # A writer that waits for SQLite looks every 100 ms, and has no place in line.


def with_pauses(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, with a pause now and then. Give each item a transaction of its own."""
    began = time.perf_counter()
    for item in items:
        is_in_the_way = connection.vendor == "sqlite" and not connection.in_atomic_block
        if is_in_the_way and time.perf_counter() - began > SECONDS_IN_A_TURN:
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
        yield item


def atomic_unless_it_blocks() -> AbstractContextManager[object]:
    """Return one transaction for a long job, unless that would stop every other write."""
    return nullcontext() if connection.vendor == "sqlite" else transaction.atomic()
