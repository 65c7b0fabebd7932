"""Writes short descriptions of an entry and of a table's result."""

from django.utils.translation import gettext as _

from games.nights.house.words import outcome_word
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import Confirm, Entry, Result, Roll, RollOff, Tally, Totals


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
    for outcome, by_seat in counts.items():
        word = outcome_word(outcome, table.room.house.customs)
        parts += [
            f"{table.name(seat)}: {count} × {word}"
            for seat, count in enumerate(by_seat, 1)
            if count
        ]
    return ", ".join(parts)


def entry_label(table: TableInPlay, entry: Entry) -> str:
    """Return a few words for one entry, as the Undo button shows it."""
    match entry:
        case Tally(outcome, team, seat):
            who = table.name(seat) if seat else table.team(team).label
            return f"{outcome_word(outcome, table.room.house.customs)} · {who}"
        case Roll(dice):
            return "-".join(map(str, dice))
        case Totals(score):
            return " ".join([_("Totals"), f"{score[0]}–{score[1]}"])
        case RollOff(dice=dice):
            return " ".join([_("Roll-off"), *(["–".join(map(str, dice))] if dice else [])])
        case Confirm():
            return _("Confirmation")
        case Result():
            return _("The host’s result")
    return _("The bell")
