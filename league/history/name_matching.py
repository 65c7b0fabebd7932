"""Find one person's names in free text, without touching anyone else's. This uses no database."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from core.players.names import GUEST_OF

# After a first name, an initial, a last name or a day of the month makes it someone else's.
NEXT_WORD = re.compile(r" (\w)")


def fold(text: str) -> str:
    """Return the text without case or accents, and of the same length."""
    return "".join(normalize("NFD", char)[0].lower()[0] for char in text).replace("’", "'")


def first_name(name: str) -> str:
    """Return the first of a name's words, or "" for a stand-in such as "Player 3"."""
    first, *others = name.split() or [""]
    is_a_guest = name.startswith(GUEST_OF.partition("%")[0] or name + " ")
    is_numbered = bool(others) and others[0].isdigit()
    return "" if is_a_guest or is_numbered or len(first.strip(".")) < 2 else first


class NameEraser:
    """Replaces her names in a text. The longest name wins, so erasing Sue leaves Sue Park.

    `replacements` has what each of her names becomes. A first name by itself becomes `stand_in`.
    """

    def __init__(
        self,
        replacements: Mapping[str, str],
        first_names: Iterable[str],
        stand_in: str,
        others: Iterable[str],
    ) -> None:
        self._names = {fold(name): new for name, new in replacements.items() if name}
        self._first_names = {fold(each) for each in first_names if each}
        self._stand_in = stand_in
        hers = {*self._names, *self._first_names}
        longer = {other for other in map(fold, others) if any(name in other for name in hers)}
        names = "|".join(map(re.escape, sorted(hers | longer, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w@])(?<!\w[-.])(?:{names})(?![\w@]|-\w)")

    def names_her_in_full(self, text: str) -> bool:
        found = {each[0] for each in self._pattern.finditer(fold(text))}
        return any(" " in each for each in found & self._names.keys())

    def could_be_her(self, name: str) -> bool:
        """Return whether someone of this name would also be called by her first name."""
        return fold(first_name(name)) in self._first_names

    def is_her_name(self, name: str) -> bool:
        return fold(name) in self._names

    def erase(self, text: str, *, is_about_her: bool, first_name_is_hers: bool) -> str:
        """Return the text without her names.

        One word in lower case, such as "rose", counts only in a text that is about her.
        """
        parts, at = [], 0
        for found in self._pattern.finditer(fold(text)):
            written = text[found.start() : found.end()]
            if written.isalpha() and written.islower() and not is_about_her:
                continue
            new = self._names.get(found[0])
            if not new and found[0] in self._first_names and first_name_is_hers:
                after = NEXT_WORD.match(text, found.end())
                goes_on = after and (after[1].isupper() or after[1].isdigit())
                new = None if goes_on and not text.isupper() else self._stand_in
            if new:
                parts += [text[at : found.start()], new]
                at = found.end()
        return "".join([*parts, text[at:]])
