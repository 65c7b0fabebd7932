"""Compare names, shorten them for the public, and tell alike ones apart."""

import re
from collections.abc import Iterable
from unicodedata import combining, normalize

from django.utils.translation import gettext, gettext_lazy

from core.ui.text import one_line

GUEST_OF = gettext_lazy("Guest of %(name)s")  # What a guest is called until she is named.
MAIL_DOMAIN = re.compile(r"(?<=\S)@\S+")
LONGEST_NUMBER = 4  # "Player 12" keeps her number, but nobody's telephone is shown.
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
# Unicode cannot take the stroke off these, or take them apart. `find.js` has the same table.
PLAIN_LETTERS = {
    **{"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ı": "i", "ŋ": "n", "ə": "e"},
    **{"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ς": "σ", "ʻ": "", "ʼ": "", "‘": "", "'": ""},
}
TO_PLAIN_LETTERS = str.maketrans(PLAIN_LETTERS)


def name_key(name: str) -> str:
    """Return the form in which names are compared.

    Case, spacing, the kind of apostrophe and the way an accent is encoded make no difference.
    """
    return one_line(normalize("NFKC", name)).casefold().replace("’", "'")


def search_key(name: str) -> str:
    """Return the form in which names are searched, as `find.js` does it.

    It is `name_key` without accents, strokes and apostrophes, so "Søren" gives "soren".
    """
    letters = normalize("NFD", name_key(name)).translate(TO_PLAIN_LETTERS)
    if letters.isascii():
        return letters
    return "".join(char for char in letters if not combining(char))


def has_the_words(text: str, typed: str) -> bool:
    """Return whether a search for what was typed finds this text, as `find.js` does it."""
    words = search_key(typed).split()
    plain = search_key(text) if words else ""
    return all(word in plain for word in words)


def short_name(name: str) -> str:
    """Shorten a name for the public, so that "Maria Garcia" becomes "Maria G."

    An address that was typed as a name loses its domain.
    """
    before, _host, after = GUEST_OF.partition("%(name)s")
    if name.startswith(before) and name.endswith(after):
        host = short_name(name[len(before) :].removesuffix(after))
        return gettext("%(name)s’s guest") % {"name": host.partition(" ")[0]}
    first, *others = _words(name)
    if not others:
        return first
    if len(others) == 1 and others[0].isdigit() and len(others[0]) <= LONGEST_NUMBER:
        return f"{first} {others[-1]}"
    surname = _surname_in(others)
    return f"{first} {surname[0].upper()}." if surname else first


def surname_of(name: str) -> str:
    """Return the word whose initial `short_name` shows, or "" if it shows none."""
    return _surname_in(_words(name)[1:]) if short_name(name).endswith(".") else ""


def _words(name: str) -> list[str]:
    first, *others = MAIL_DOMAIN.sub("", name).split() or [""]
    return [first, *(word for word in others if word.lower().strip(".,") not in SUFFIXES)]


def _surname_in(words: list[str]) -> str:
    return next((word for word in reversed(words) if word[0].isalpha()), "")


def make_distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the names that repeat or are taken, so that the second "Ana" becomes "Ana (2)"."""
    names = list(names)
    used = {name.casefold() for name in taken}
    spoken_for = {name.casefold() for name in names}
    unique = []
    for name in names:
        label, number = name, 1
        while label.casefold() in used or (number > 1 and label.casefold() in spoken_for):
            number += 1
            label = f"{name} ({number})"
        used.add(label.casefold())
        unique.append(label)
    return unique
