"""Tell apart people whose short names are alike, by a few more letters of their surnames."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from unicodedata import category, normalize

from core.players.names import search_key, short_name, surname_of

MOST_LETTERS = 3
APOSTROPHES = "'’"


def lengthened_names(names: Sequence[str]) -> list[str]:
    """Return each short name, with as many letters of the surname as set it apart from the rest.

    Mary Smith and Mary Stone become "Mary Sm." and "Mary St.". No name gets more than three
    letters, or a whole surname, so some can still be alike. Accents do not set names apart.
    """
    names = [normalize("NFC", name) for name in names]
    short = [short_name(name) for name in names]
    groups = defaultdict(list)
    for at, name in enumerate(names):
        if surname_of(name):
            groups[search_key(short[at])].append(at)
    for group in (each for each in groups.values() if len(each) > 1):
        starts = _telling_starts([_letters(surname_of(names[at])) for at in group])
        for at, start in zip(group, starts, strict=True):
            short[at] = f"{short[at].partition(' ')[0]} {start}."
    return short


def _letters(surname: str) -> list[str]:
    """Return a surname's letters up to any hyphen, each with its accents or leading apostrophe."""
    letters: list[str] = []
    pending = ""
    for char in takewhile(lambda each: category(each)[0] in "LM" or each in APOSTROPHES, surname):
        if char in APOSTROPHES:
            pending = char
        elif char.isalpha():
            letters.append(pending + (char.lower() if surname.isupper() else char))
            pending = ""
        else:
            letters[-1] += char
    return [letters[0].upper(), *letters[1:]]


def _telling_starts(surnames: list[list[str]]) -> list[str]:
    """Return the shortest start of each surname that as few of the others as possible share."""
    starts = [
        ["".join(letters[:count]) for count in range(1, min(len(letters), MOST_LETTERS) + 1)]
        for letters in surnames
    ]
    sharing = Counter(key for each in starts for key in set(map(search_key, each)))
    # Mary Lin cannot be "Mary Li." either, if Mary Li is there.
    whole = {search_key("".join(letters)) for letters in surnames}
    return [
        min(
            [initial, *(each for each in longer if search_key(each) not in whole)],
            key=lambda start: sharing[search_key(start)],
        )
        for initial, *longer in starts
    ]


def numbered_names(names: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """Number the names that look like an earlier or a taken one, whatever their accents."""
    seen = Counter(map(search_key, taken))
    spoken_for = {*seen, *map(search_key, names)}
    numbered = []
    for name in names:
        key = search_key(name)
        seen[key] += 1
        while seen[key] > 1 and f"{key} ({seen[key]})" in spoken_for:
            seen[key] += 1
        numbered.append(f"{name} ({seen[key]})" if seen[key] > 1 else name)
    return numbered
