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


def name_key(name: str) -> str:
    """Return the form in which names are compared.

    Case, spacing, the kind of apostrophe and the way an accent is encoded make no difference.
    """
    return one_line(normalize("NFKC", name)).casefold().replace("’", "'")


def search_key(name: str) -> str:
    """Return the form in which names are searched, as `find.js` does it.

    It is `name_key` without accents and apostrophes.
    """
    letters = normalize("NFD", name_key(name))
    return "".join(char for char in letters if not combining(char) and char != "'")


def short_name(name: str) -> str:
    """Shorten a name for the public, so that "Maria Garcia" becomes "Maria G."

    An address that was typed as a name loses its domain.
    """
    before, _host, after = GUEST_OF.partition("%(name)s")
    if name.startswith(before) and name.endswith(after):
        host = short_name(name[len(before) :].removesuffix(after))
        return gettext("%(name)s’s guest") % {"name": host.partition(" ")[0]}
    first, *others = MAIL_DOMAIN.sub("", name).split() or [""]
    others = [word for word in others if word.lower().strip(".,") not in SUFFIXES]
    if not others:
        return first
    if len(others) == 1 and others[0].isdigit() and len(others[0]) <= LONGEST_NUMBER:
        return f"{first} {others[-1]}"
    initial = next((word[0] for word in reversed(others) if word[0].isalpha()), None)
    return f"{first} {initial.upper()}." if initial else first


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
