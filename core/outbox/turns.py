"""Share a worker's time, so that no venue and no kind of job starves another."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q

from core.outbox.jobs import KINDS
from core.outbox.models import Job

SECONDS_IN_A_TURN = 1.0
MOST_SET_ASIDE = 100  # Each is a condition in the query for the next job.


class Turns:
    """This tracks how long each venue's jobs of each kind have run in one round of turns."""

    def __init__(self) -> None:
        self._seconds = defaultdict[tuple[UUID | None, str], float](float)

    @contextmanager
    def timing(self, job: Job) -> Iterator[None]:
        """Count the time that a job takes, unless it is one that must never wait."""
        started = time.perf_counter()
        yield
        if not is_quick(job.name):
            self._seconds[job.venue_id, job.name] += time.perf_counter() - started

    def conditions(self) -> list[Q]:
        """Return the conditions that leave out the jobs whose turn is over."""
        over = [each for each, seconds in self._seconds.items() if seconds >= SECONDS_IN_A_TURN]
        return [~Q(venue_id=venue_id, name=name) for venue_id, name in over[:MOST_SET_ASIDE]]

    def begin_again(self) -> bool:
        """Start a new round, and return whether any jobs had been set aside."""
        were_set_aside = bool(self.conditions())
        self._seconds.clear()
        return were_set_aside


def is_quick(name: str) -> bool:
    """Return whether jobs of this kind are urgent, and call no other server."""
    return name in KINDS and KINDS[name].urgent and not KINDS[name].calls_out
