"""Make up a league's players and their past results."""

import csv
import io
from datetime import date, timedelta
from random import Random

from nicknames import NickNamer

SYLLABLES = [
    "an",
    "ber",
    "cas",
    "dor",
    "el",
    "fin",
    "gar",
    "hol",
    "iv",
    "jen",
    "kow",
    "lund",
    "mor",
    "nel",
    "ott",
    "pat",
    "rey",
    "son",
    "tal",
    "vik",
]


def player_names(count: int) -> list[str]:
    """Return different names, in which the common given names recur as they do in life."""
    dice, given = Random(count), sorted(NickNamer().nickname_lookup)[::3]
    weights, names = [1 / (10 + rank) for rank in range(len(given))], set[str]()
    while len(names) < count:
        last = "".join(dice.choices(SYLLABLES, k=dice.choice((2, 3))))
        names.add(f"{dice.choices(given, weights)[0]} {last}".title())
    return sorted(names, key=lambda _name: dice.random())


def results_file(names: list[str], nights: int, each_night: int) -> bytes:
    """Return a CSV file of weekly nights, at which the players take turns."""
    text = io.StringIO()
    rows = (
        (date(2010, 1, 5) + timedelta(weeks=at // each_night), names[at % len(names)], at % 19, 9)
        for at in range(nights * each_night)
    )
    csv.writer(text).writerows([("Date", "Name", "Wins", "Losses"), *rows])
    return text.getvalue().encode()
