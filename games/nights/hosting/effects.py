"""Says what a correction did to the things that follow from a night's results, such as prizes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from games.nights.models import Night
from games.nights.storage.locks import lock_night

ResultsReader = Callable[[Night], list[str]]
_readers: list[ResultsReader] = []


def register_results_reader(reader: ResultsReader) -> None:
    """Register a function that updates what follows from a finished night, and describes it."""
    _readers.append(reader)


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
