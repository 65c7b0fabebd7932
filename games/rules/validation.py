"""Turns untrusted JSON values into typed ones, or names the field that is wrong."""

import json
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import TypeVar
from unicodedata import category

from games.rules.errors import Malformed, gettext_noop

Choice = TypeVar("Choice", bound=StrEnum)
SHOWN_LENGTH = 40
ALIKE = 0.85  # How close a key must be to a known one to be taken for a misspelling.


def quoted(value: object) -> str:
    """Quote a value on one short line."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(char if char.isprintable() else "?" for char in text[: SHOWN_LENGTH + 1])
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "…"


def _wrong(field: str, value: object, template: str, **values: object) -> Malformed:
    if value is None:
        return Malformed(field, gettext_noop("%(field)s is missing."))
    return Malformed(field, template, value=quoted(value), **values)


def whole_number(field: str, value: object, low: int, high: int) -> int:
    """Return the value if it is a whole number from `low` to `high`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON has one kind of number, and some programs write 21 as 21.0.
    if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
        return value
    reason = gettext_noop("%(field)s takes a whole number from %(low)s to %(high)s, not %(value)s.")
    raise _wrong(field, value, reason, low=low, high=high)


def list_of(field: str, value: object, fewest: int, most: int) -> list[object]:
    """Return the value if it is a list of `fewest` to `most` items."""
    if not isinstance(value, list | tuple):
        raise _wrong(field, value, gettext_noop("%(field)s must be a list, not %(value)s."))
    if not fewest <= len(value) <= most:
        raise Malformed(
            field,
            gettext_noop("%(field)s must list %(wanted)s items, not %(count)s."),
            wanted=most if fewest == most else f"{fewest}-{most}",
            count=len(value),
        )
    return list(value)


def whole_numbers(field: str, value: object, count: int, low: int, high: int) -> tuple[int, ...]:
    """Return the value if it lists exactly `count` whole numbers from `low` to `high`."""
    return tuple(
        whole_number(field, item, low, high) for item in list_of(field, value, count, count)
    )


def flag(field: str, value: object) -> bool:
    """Return the value if it is true or false."""
    if isinstance(value, bool):
        return value
    raise _wrong(field, value, gettext_noop("%(field)s must be true or false, not %(value)s."))


def line(field: str, value: object, longest: int) -> str:
    """Return the value if it is one line of text that is not blank."""
    is_text = isinstance(value, str) and value.strip() and len(value) <= longest
    if is_text and not any(category(char) in ("Cc", "Cs") for char in str(value)):
        return str(value)
    reason = gettext_noop("%(field)s takes one line of 1 to %(most)s characters, not %(value)s.")
    raise _wrong(field, value, reason, most=longest)


def one_of(field: str, value: object, choices: Collection[str]) -> str:
    """Return the value if it is one of these strings."""
    if isinstance(value, str) and value in choices:
        return value
    reason = gettext_noop("%(field)s must be one of %(choices)s, not %(value)s.")
    raise _wrong(field, value, reason, choices=", ".join(choices))


def member(field: str, value: object, kind: type[Choice]) -> Choice:
    """Return the member of an enum that the value names."""
    return kind(one_of(field, value, [choice.value for choice in kind]))


def mapping(field: str, value: object) -> Mapping[str, object]:
    """Return the value if it is a JSON object."""
    if isinstance(value, Mapping):
        return value
    raise _wrong(field, value, gettext_noop("%(field)s must be an object, not %(value)s."))


def refuse_misspellings(data: Mapping[str, object], optional: Collection[str]) -> None:
    """Refuse a key that looks like a misspelling of an optional one.

    Other unknown keys are ignored, but that one would silently lose its value.
    """
    for key in data.keys() - set(optional):
        for meant in get_close_matches(key.lower(), set(optional) - data.keys(), cutoff=ALIKE):
            reason = gettext_noop("%(name)s is not a field. Did you mean %(field)s?")
            raise Malformed(meant, reason, name=quoted(key))
