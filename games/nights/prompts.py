"""What a table's pad says at each point of a round."""

from django.utils.translation import gettext as _

from games.nights.room import TableInPlay
from games.nights.wording import outcome_word, owed_after_bell, target_word
from games.rules.dice import Outcome
from games.rules.entries import Confirm, Entry, Result, Roll, RollOff, Tally, Totals
from games.rules.house import Tie
from games.rules.seating import HEAD_TABLE
from games.rules.table import Phase, Table, Way


def prompt(table: TableInPlay, state: Table) -> tuple[str, str]:
    """A headline, and what to do next."""
    if table.room.night.is_finished:
        return _("That’s the night!"), _("Thanks for playing. Your own ticket shows your results.")
    if not table.in_use:
        return _("This table is not in play"), _("Your own ticket shows where you are.")
    match state.phase:
        case Phase.PLAYING:
            return _("Roll for %(target)s") % {"target": target_word(state.target)}, _aim(
                table, state
            )
        case Phase.OWED:
            return _(
                "The bell has rung"
            ), f"{owed_after_bell(state.rules)} {_dice_with(table, state)}"
        case Phase.GOING_AROUND:
            return _("A tie: go around once more"), _dice_with(table, state)
        case Phase.TIED:
            return _("It’s a tie!"), _tie(state)
        case Phase.LAST_TAPS:
            ahead = _("%(team)s are ahead") % {"team": table.team(state.final_winner()).label}
            return (
                ahead,
                f"{owed_after_bell(state.rules)} {_('Tap any last points, then confirm.')}",
            )
    won = _("%(team)s win!") % {"team": table.team(state.final_winner()).label}
    return won, _moves(table) if state.is_done else _("Is the score right? Then confirm.")


def before_start(table: TableInPlay) -> dict[str, object]:
    head = table.row.number == HEAD_TABLE
    detail = (
        _("When every table is ready, start the round.")
        if head
        else _("Wait for the starting bell.")
    )
    return {"headline": _("Find your seats"), "detail": detail, "can_start": head}


def at_goal(table: TableInPlay) -> dict[str, object] | None:
    """For a pad with no signal, which must stop by itself."""
    rules, number = table.state.rules, table.row.number
    if not rules.stops_at_goal(number):
        return None
    detail = (
        _("Stop rolling, and call out for the bell!") if rules.rings(number) else _("Stop rolling.")
    )
    return {
        "goal": rules.goal,
        "headline": _("That’s %(goal)s!") % {"goal": rules.goal},
        "detail": detail,
    }


def _aim(table: TableInPlay, state: Table) -> str:
    if state.way is Way.DICE:
        return _dice_with(table, state)
    if state.way is None:
        return _("%(name)s rolls first.") % {"name": table.rolls_for(state.roller)}
    if state.rules.rings(state.number):
        return _("The first team to %(goal)s rings the bell.") % {"goal": state.rules.goal}
    if state.rules.stops_at_goal(state.number):
        return _("Play to %(goal)s, or until the bell.") % {"goal": state.rules.goal}
    return _("Keep rolling until the bell.")


def _dice_with(table: TableInPlay, state: Table) -> str:
    return _("%(name)s has the dice.") % {"name": table.rolls_for(state.roller)}


def _tie(state: Table) -> str:
    if state.rolling_off:
        return _("The dice were equal. Roll again: who rolled higher?")
    if not state.takes_tallies:
        return _("Each team rolls one die until they differ. Who won?")
    if state.rules.tie is Tie.GO_AROUND:
        settle = _("Still level? Go around once more, or roll one die a team. Who won?")
    else:
        settle = _("Each team rolls one die until they differ. Who won?")
    return f"{owed_after_bell(state.rules)} {settle}"


def _moves(table: TableInPlay) -> str:
    if table.bound_for is None:
        return _("That was the last round. The prizes are next!")
    if table.room.may_reshuffle:
        return _(
            "Stay put for now. Each ticket will show where to go when the next round is ready."
        )
    return " ".join(
        (
            _("%(team)s stay here.")
            if team.to == table.row.number
            else _("%(team)s go to table %(table)s.")
        )
        % {"team": team.label, "table": team.to}
        for team in table.teams
    )


def outcome_text(table: TableInPlay) -> str:
    """A table's result in one line, for the record."""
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
    """A few words for one entry, as the Undo button shows it."""
    match entry:
        case Tally(outcome, team, seat):
            who = table.name(seat) if seat else table.team(team).label
            return f"{outcome_word(outcome, table.room.house.customs)} · {who}"
        case Roll(dice):
            return "-".join(map(str, dice))
        case Totals(score):
            return f"{_('Totals')} {score[0]}–{score[1]}"
        case RollOff(dice=dice):
            return " ".join([_("Roll-off"), *(["–".join(map(str, dice))] if dice else [])])
        case Confirm():
            return _("Confirmation")
        case Result():
            return _("The host’s result")
    return _("The bell")
