"""Test an import that stops partway. Only SQLite saves a night at a time."""

from itertools import count

import pytest

from core.outbox.runner import run_due
from league.imports import importing
from tests.league.imports.test_import import take
from tests.league.scenes import Season


@pytest.mark.embedded
def test_its_nights_are_counted_later_and_importing_again_completes_it(cast, clock, monkeypatch):
    season, import_night, calls = Season(cast), importing._import_night, count()
    assert season.table() == ""

    def fail_at_the_second(*arguments):
        if next(calls) == 1:
            raise RuntimeError("The power went.")
        return import_night(*arguments)

    monkeypatch.setattr(importing, "_import_night", fail_at_the_second)
    with pytest.raises(RuntimeError):
        take(season)
    assert season.table() == ""
    clock.shift(importing.TIME_TO_FINISH)
    run_due()
    assert season.table() == "1 Ana 4, 2 Bo 2"
    take(season)
    assert season.table() == "1 Ana 9, 2 Bo 3"
