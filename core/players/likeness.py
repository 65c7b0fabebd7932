"""Tell whether two names may be one person's, and whether a word is a given name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from nicknames import NickNamer

from core.players.names import search_key

A_TYPO_APART = 0.86
KINDS_OF_LETTER = 61  # Letters that share a bit only make names seem more alike.
MOST_COMPARED = 60  # Of the names that share a first or a last word.


class Likeness(NamedTuple):
    weight: int  # From 1, for a faint likeness, to 4, for the same words.
    why: str


def words_in(name: str) -> list[str]:
    """Return the words of a name, in the form in which names are searched."""
    return re.findall(r"\w+", search_key(name))


def starts_with_a_given_name(text: str) -> bool:
    """Return whether the first word is a well-known English given name or nickname.

    Many given names are not known, so False shows nothing.
    """
    return next(iter(words_in(text[:40])), "") in _full_forms()


def likeness_of(hers: Sequence[str], others: Sequence[str]) -> Likeness | None:
    """Return how alike two names are, given as their words, or None if they are not alike."""
    if sorted(hers) == sorted(others):
        return Likeness(4, _("The same name"))
    if not hers or not others or hers[-1].isdigit() or others[-1].isdigit():
        return None
    spelling = SequenceMatcher(None, " ".join(hers), " ".join(others))
    if spelling.quick_ratio() >= A_TYPO_APART and spelling.ratio() >= A_TYPO_APART:
        return Likeness(3, _("Nearly the same spelling"))
    if min(len(hers), len(others)) == 1:
        return Likeness(1, _("The same first name")) if hers[0] == others[0] else None
    if _is_short_for(hers[0], others[0]) and _begins_alike(hers[-1], others[-1]):
        return Likeness(2, _("One is short for the other"))
    if hers[-1] == others[-1] and hers[0][:2] == others[0][:2]:
        return Likeness(1, _("The same last name, and a first name that begins alike"))
    return None


def letter_bits(words: Sequence[str]) -> int:
    """Return a name's letters as bits, so that those it shares with another are quick to count."""
    bits = 0
    for char in " ".join(words):
        bit = 1 << ord(char) % KINDS_OF_LETTER
        while bits & bit:
            bit <<= KINDS_OF_LETTER
        bits |= bit
    return bits


def could_be_alike(hers: Sequence[str], others: Sequence[str], bits: int, other_bits: int) -> bool:
    """Return False if `likeness_of` would find nothing. It is many times faster than that."""
    shared = (bits & other_bits).bit_count()
    if 2 * shared >= A_TYPO_APART * (bits.bit_count() + other_bits.bit_count()):
        return True
    if len(hers) < 2 or len(others) < 2:
        return hers[:1] == others[:1]
    begin_alike = hers[0][:2] == others[0][:2]
    return _begins_alike(hers[-1], others[-1]) and (
        begin_alike or _is_short_for(hers[0], others[0])
    )


def may_be_one_person(name: str, other: str) -> bool:
    """Return whether two names that share an address or a party may be one person's.

    That is so for "Kathy" and "Katherine Holt", and for "Ann Holt" and "Ann Berg".
    """
    hers, others = words_in(name), words_in(other)
    if not hers or not others or hers[-1].isdigit() or others[-1].isdigit():
        return hers == others
    likeness = likeness_of(hers, others)
    return _is_short_for(hers[0], others[0]) or bool(likeness and likeness.weight > 1)


def find_look_alikes(names: Iterable[str], among: Iterable[str]) -> dict[str, str]:
    """Return, for each of `names` that has one, the most alike other name in `among`."""
    groups = defaultdict(list)
    for other in dict.fromkeys(among):
        words = words_in(other)
        for key in {*words[:1], *words[-1:]}:
            groups[key].append((other, words))
    found = {}
    for name in names:
        hers = words_in(name)
        alike = [
            (likeness.weight, other)
            for key in {*hers[:1], *hers[-1:]}
            for other, words in groups[key][:MOST_COMPARED]
            if words != hers and (likeness := likeness_of(hers, words))
        ]
        if alike:
            found[name] = max(alike)[1]
    return found


def _is_short_for(one: str, other: str) -> bool:
    forms = _full_forms()
    is_a_nickname = one in forms.get(other, ()) or other in forms.get(one, ())
    return is_a_nickname or _begins_alike(one, other)


def _begins_alike(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


@cache
def _full_forms() -> dict[str, set[str]]:
    """Return each known given name, with the names that it can be short for."""
    names = NickNamer()
    return {**{each: set() for each in names.nickname_lookup}, **names.canonical_lookup}
