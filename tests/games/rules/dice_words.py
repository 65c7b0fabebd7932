"""Provides short ways to write play in a test."""

from games.rules import presets
from games.rules.entries import Bell, read_entry
from games.rules.log import Line, Log
from games.rules.round import Round
from games.rules.seating import Seating

BAR = presets.BAR.rules
BUNNY = presets.BUNNY.rules
TIARA = presets.TIARA.rules
TOURNAMENT = presets.TOURNAMENT.rules


def entry(word):
    """Return the entry that a word stands for.

    `114` is a roll, `two/1` a tally for team 1, `bunco/3` one for seat 3, and `off/35` a roll-off.
    `Traveler/3` is a named roll for seat 3, and `111+21` a bunco whose dice were grabbed 2 to 1.
    """
    if not isinstance(word, str):
        return read_entry(word)
    word, _plus, grab = word.partition("+")
    more = {"grabbed": [int(dice) for dice in grab]} if grab else {}
    if word.isdigit():
        return read_entry({"type": "roll", "dice": [int(die) for die in word], **more})
    if word == "confirm":
        return read_entry({"type": "confirm"})
    score, who = word.split("/")
    if score == "off":
        return read_entry({"type": "roll_off", "dice": [int(die) for die in who]})
    key = "team" if score in ("one", "two") else "seat"
    which = {"score": "named", "name": score} if score.istitle() else {"score": score}
    return read_entry({"type": "tally", **which, key: int(who), **more})


def more(log, *steps):
    """Return the log after these steps. Each is "bell", or a table and its entries.

    Lines get the ids "1", "2" and so on.
    """
    for step in steps:
        if step == "bell":
            log = log.add(Line(Bell()))
            continue
        table, words = step
        for word in words.split() if isinstance(words, str) else [words]:
            last = max((int(line.id) for line in log.lines if line.id), default=0)
            log = log.add(Line(entry(word), table, str(last + 1)))
    return log


def log_of(rules, *steps, target=1, tables=3):
    return more(Log.of(Round.begin(rules, target, range(1, tables + 1))), *steps)


def play(rules, *steps, **options):
    return log_of(rules, *steps, **options).round


def seated(*tables, out=""):
    """Return a seating. A letter is a player and a dot is a ghost: `seated("ABCD", "E.FG")`."""
    chairs = tuple(tuple(None if each == "." else each for each in table) for table in tables)
    return Seating(chairs, tuple(out))
