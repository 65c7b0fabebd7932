"""Writes short descriptions of an entry and of a table's result."""

from django.utils.translation import gettext as _

from games.nights.house.words import dice_text, outcome_word
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import Confirm, Entry, NamedTally, Result, Roll, RollOff, Tally, Totals


def outcome_text(table: TableInPlay) -> str:
    """Return a table's result in one line."""
    state = table.state
    parts = [
        _("%(team)s won") % {"team": table.team(state.winner).label}
        if state.winner
        else _("no winner")
    ]
    if state.way and state.has_score:
        parts.append("–".join(map(str, state.score)))
    counts = {
        Outcome.BUNCO: state.buncos,
        Outcome.MINI: state.minis,
        Outcome.WIPEOUT: state.wipeouts,
    }
    customs = table.room.house.customs
    triples = ((outcome_word(outcome, customs), each) for outcome, each in counts.items())
    for word, by_seat in (*triples, *state.named):
        parts += [
            f"{table.name(seat)}: {count} × {word}"
            for seat, count in enumerate(by_seat, 1)
            if count
        ]
    return ", ".join(parts)


def entry_label(table: TableInPlay, entry: Entry) -> str:
    """Return a few words for one entry, as the Undo button shows it."""
    house = table.room.house
    match entry:
        case Tally(outcome, team, seat):
            who = table.name(seat) if seat else table.team(team).label
            return f"{outcome_word(outcome, house.customs, house.rules)} · {who}{_grab_text(entry)}"
        case NamedTally(name, seat):
            return f"{name} · {table.name(seat)}{_grab_text(entry)}"
        case Roll(dice):
            return dice_text(dice) + _grab_text(entry)
        case Totals(score):
            return " ".join([_("Totals"), f"{score[0]}–{score[1]}"])
        case RollOff(dice=dice):
            return " ".join([_("Roll-off"), *(["–".join(map(str, dice))] if dice else [])])
        case Confirm():
            return _("Confirmation")
        case Result():
            return _("The host’s result")
    return _("The bell")


def _grab_text(entry: Roll | Tally | NamedTally) -> str:
    if not entry.grabbed:
        return ""
    return " · " + _("grabbed %(dice)s") % {"dice": "–".join(map(str, entry.grabbed))}
