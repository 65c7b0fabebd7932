"""Tells the host, on the next page, what her correction changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.nights.display.labels import outcome_text
from games.nights.hosting.effects import noting_effects
from games.nights.models import Round
from games.nights.storage.room import Room


def flash_effects(request: HttpRequest, effects: Iterable[str]) -> None:
    for effect in effects:
        messages.info(request, effect)


@contextmanager
def saying_what_changed(request: HttpRequest, round_: Round, number: int) -> Iterator[None]:
    """Say what the table's result was and is, and what that did to the prizes."""
    with noting_effects(round_.night_id) as effects:
        before = _outcome(round_, number)
        yield
        after = _outcome(round_, number)
    if before == after:
        text = _("Table %(number)s is saved. It is still “%(after)s”.")
    else:
        text = _("Table %(number)s is saved. It was “%(before)s”, and is now “%(after)s”.")
    messages.success(request, text % {"number": number, "before": before, "after": after})
    flash_effects(request, effects)


def _outcome(round_: Round, number: int) -> str:
    rows = round_.night.tables.filter(number=number, number__lte=round_.table_count)
    room = (row := rows.first()) and Room.load(round_.night, row, round_=round_, full_names=True)
    return outcome_text(room.tables[0]) if room else ""
