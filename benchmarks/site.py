"""Run the site under test: 2 web processes, a worker with 2, and beat; or else embedded."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from typing import Any, Self
from uuid import uuid4

from benchmarks.figures import say
from tests.faults.servers import family
from tests.running_site import CELERY, CHECKOUT, RunningSite

Json = dict[str, Any]
TICKS = os.sysconf("SC_CLK_TCK")


class Wrong(Exception):
    """The site gave a wrong result, so its speed means nothing."""


def check(holds: object, what: str) -> None:
    if not holds:
        raise Wrong(what)


def megabytes(processes: Iterable[Popen[bytes]]) -> float:
    """Return the processes' memory as proportional set size, which counts a shared page once."""
    total = 0
    for pid in (pid for each in processes for pid in family(each)):
        with suppress(OSError):
            text = Path(f"/proc/{pid}/smaps_rollup").read_text()
            total += int(text.split("Pss:")[1].split()[0])
    return total / 1024


def cpu_seconds(processes: Iterable[Popen[bytes]]) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text() for each in processes for pid in family(each))
    return sum(sum(map(int, each.rpartition(")")[2].split()[11:13])) for each in stats) / TICKS


def machine_cpu_seconds() -> float:
    """Return the CPU time of everything but this process: the site, PostgreSQL and Redis."""
    user, nice, system, _idle, _waiting, *interrupts = Path("/proc/stat").read_text().split()[1:8]
    return sum(map(int, (user, nice, system, *interrupts))) / TICKS - time.process_time()


class Site(RunningSite):  # type: ignore[misc]
    pretix: Path | None = None

    def __init__(self, folder: Path, *, embedded: bool) -> None:
        env = {"HEADTABLE_RATE_LIMITS": "off", "PYTHONPATH": str(CHECKOUT)}
        command = [sys.executable, "-m", "benchmarks.bare.serve"]
        super().__init__(folder / "site", embedded=embedded, command=command, env=env)
        self.is_embedded = embedded

    def __enter__(self) -> Self:
        try:
            self.start("--no-sample", f"--workers={1 if self.is_embedded else 2}")
            self.host = self.staff()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            say(
                "\n".join(each for each in self.output.splitlines() if '"info"' not in each)[-3000:]
            )
        self.close()

    def start_worker(self) -> None:
        self.spawn("worker", [*CELERY, "worker", "--concurrency=2"])

    def new_event(self, seats: int, **more: object) -> Json:
        """Make a published event at a venue of its own, and return it."""
        slug = uuid4().hex[:12]
        venue = {"name": "The Tap Room", "slug": slug, "time_zone": "UTC", "currency": "USD"}
        self.host("POST", "venues/", venue)
        plan = {"title": "Bunco", "starts_at": "2090-07-01T19:00Z", "published": True}
        event: Json = self.host("POST", f"venues/{slug}/events/", {**plan, "seats": seats, **more})
        return event

    def check_log(self) -> None:
        for log in self.folder.glob("*.log"):
            errors = [each for each in log.read_text().splitlines() if '"level": "error"' in each]
            check(not errors, f"{log.name} has errors: {errors[:1]}")
