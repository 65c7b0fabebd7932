"""Turn a stored action and its parameters into a sentence, in today's language and names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.apps import apps
from django.utils.translation import gettext as _

from core.audit.actions import ACTIONS, Params
from core.ui.dates import Place, dated_moment, short_date
from core.ui.money import format_money

Names = dict[tuple[str, str], str]  # By a person's model and id.


@dataclass(frozen=True, slots=True)
class _Priced:
    currency: str
    locale: str


def load_names(stored: Iterable[Any]) -> Names:
    """Return the current names of all the people in these stored parameters."""
    ids = defaultdict(set)
    for model, pk in _people_in(list(stored)):
        ids[model].add(pk)
    return {
        (model, str(pk)): getattr(person, "label", None) or person.name
        for model, pks in ids.items()
        for pk, person in apps.get_model(model).objects.in_bulk(pks).items()
    }


def _people_in(stored: Any) -> Iterator[tuple[str, str]]:
    match stored:
        case {"person": str(model), "id": str(pk)}:
            yield model, pk
        case dict() | list():
            for each in stored.values() if isinstance(stored, dict) else stored:
                yield from _people_in(each)


def sentence(code: str, params: Params, place: Place, names: Names) -> str:
    """Return an action's words. Dates and money are written as `place` writes them."""
    words = ACTIONS[code].words
    worded = {name: _worded(value, place, names) for name, value in params.items()}
    return words(worded) if callable(words) else words % worded


def _worded(stored: Any, place: Place, names: Names) -> Any:
    match stored:
        case {"phrase": code, "params": params}:
            return sentence(code, params, place, names)
        case {"money": amount, "currency": currency}:
            return format_money(amount, _Priced(currency, place.locale))
        case {"moment": moment}:
            return dated_moment(datetime.fromisoformat(moment), place)
        case {"day": day}:
            return short_date(date.fromisoformat(day), place)
        case {"person": model, "id": pk}:
            return names.get((model, pk)) or _("someone who has gone")
        case list():
            are_phrases = all(isinstance(each, dict) and "phrase" in each for each in stored)
            parts = (str(_worded(each, place, names)) for each in stored)
            return ("; " if are_phrases else ", ").join(parts)
    return stored
