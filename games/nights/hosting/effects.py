"""Updates what follows from a night's results, such as prizes, and says what a correction did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from games.nights.models import Night
from games.nights.storage.locks import lock_night

ResultsReader = Callable[[Night], list[str]]
_readers: list[ResultsReader] = []
_ending_steps: list[Callable[[Night], None]] = []


def register_results_reader(reader: ResultsReader) -> None:
    """Register a function that updates what follows from a finished night, and describes it."""
    _readers.append(reader)


def register_ending_step(step: Callable[[Night], None]) -> None:
    """Register a function for what cannot wait for a background job once a night has ended."""
    _ending_steps.append(step)


def take_ending_steps(night: Night) -> None:
    """Run those functions. The night must be locked, and all its results must be saved."""
    for step in _ending_steps:
        step(night)


@contextmanager
def noting_effects(night_id: UUID) -> Iterator[list[str]]:
    """Lock the night for a correction, and yield a list that afterward says what has changed.

    It stays empty unless the night had ended.
    """
    with transaction.atomic():
        before, effects = _read(lock_night(night_id)), list[str]()
        yield effects
        if before:
            effects += [each for each in _read(lock_night(night_id)) if each not in before]


def _read(night: Night) -> list[str]:
    return [each for reader in _readers for each in reader(night)] if night.is_finished else []
