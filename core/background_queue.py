"""Run calls on background threads, so that no request waits for Celery or Redis.

Whatever a queue drops is only late: the outbox's sweep and the streams' version check find it.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from threading import Lock, Thread

log = logging.getLogger(__name__)
_queues: list["BackgroundQueue"] = []
_starting = Lock()


class BackgroundQueue:
    """A background queue runs calls one at a time on its own thread."""

    def __init__(self, name: str, capacity: int) -> None:
        self.name = name
        self._calls: Queue[Callable[[], object]] = Queue(capacity)
        self._thread: Thread | None = None
        _queues.append(self)

    def send(self, errand: Callable[[], object]) -> None:
        """Queue a call without blocking. It is dropped if the queue is full or has not started."""
        if self._thread:
            with suppress(Full):
                self._calls.put_nowait(errand)

    def start(self) -> None:
        if not self._thread:
            self._thread = Thread(target=self._run, name=self.name, daemon=True)
            self._thread.start()

    def _run(self) -> None:
        failing = False
        while True:
            try:
                self._calls.get()()
                failing = False
            except Exception as error:
                if not failing:
                    log.warning("Cannot send %s: %s", self.name, error)
                failing = True


def start_all_queues() -> None:
    """Start every queue's thread, in a process that serves requests or runs jobs.

    A short command starts no thread, and so may safely fork.
    """
    with _starting:
        for queue in _queues:
            queue.start()
