"""Words what a table's pad says at each point of a round."""

from django.utils.translation import gettext as _

from games.nights.display.held_bell import held_at_table
from games.nights.display.only_table import seat_changes
from games.nights.display.types import GoalPrompt, Prompt, StartPrompt
from games.nights.house.words import owed_after_bell, target_word
from games.nights.models import Night
from games.nights.storage.queries import next_game
from games.nights.storage.room import TableInPlay
from games.rules.house import Tie
from games.rules.seating import HEAD_TABLE
from games.rules.table import Phase, Table, Way


def prompt(table: TableInPlay, state: Table) -> tuple[str, str]:
    """Return the pad's headline, and a line that says what to do next."""
    if table.room.night.is_finished:
        return _("That’s the night!"), _after_the_night(table.room.night)
    if not table.in_use:
        return _("This table is not in play"), _("Your phone or the host can say where you are.")
    if held := held_at_table(table):
        return _("The bell stands"), held
    return _prompt_in_play(table, state)


def _after_the_night(night: Night) -> str:
    if next_game(night):
        return _("We’re playing again. Scan this table’s new code on the host’s phone.")
    if night.venue.is_quick:
        return _("Thanks for playing.")
    return _("Thanks for playing. Your own ticket shows your results.")


def _prompt_in_play(table: TableInPlay, state: Table) -> tuple[str, str]:
    match state.phase:
        case Phase.PLAYING:
            return _("Roll for %(target)s") % {
                "target": target_word(state.target)
            }, _playing_detail(table, state)
        case Phase.OWED:
            return _(
                "The bell has rung"
            ), f"{owed_after_bell(state.rules)} {_who_has_the_dice(table, state)}"
        case Phase.GOING_AROUND:
            return _("A tie: go around once more"), _who_has_the_dice(table, state)
        case Phase.TIED:
            return _("It’s a tie!"), _tie_detail(state)
        case Phase.LAST_TAPS:
            ahead = _("%(team)s are ahead") % {"team": table.team(state.final_winner()).label}
            last_taps = _("Tap any last points, then confirm.")
            return ahead, f"{owed_after_bell(state.rules)} {last_taps}"
    won = _("%(team)s win!") % {"team": table.team(state.final_winner()).label}
    return won, _where_teams_go(table) if state.is_done else _("Is the score right? Then confirm.")


def before_start(table: TableInPlay) -> StartPrompt:
    """Return what the pad says before the starting bell, and whether it can ring that bell."""
    if table.is_the_only_one and not table.room.started:
        return {"headline": _("Find your seats"), "detail": seat_changes(table), "can_start": True}
    head = table.row.number == HEAD_TABLE
    detail = (
        _("When every table is ready, start the round.")
        if head
        else _("Wait for the starting bell.")
    )
    return {"headline": _("Find your seats"), "detail": detail, "can_start": head}


def at_goal(table: TableInPlay) -> GoalPrompt | None:
    """Return what the pad says on reaching the goal, or None if this table plays on.

    A pad with no signal needs it, since it must stop by itself.
    """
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


def at_bunco(table: TableInPlay) -> Prompt | None:
    """Return what a pad with no signal says after a bunco, if that rings the bell."""
    if not table.state.rules.bunco_rings:
        return None
    headline = _("%(word)s!") % {"word": table.room.house.customs.bunco_word}
    return {"headline": headline, "detail": _("Call out for the bell!")}


def before_sending(table: TableInPlay) -> Prompt:
    """Return what a pad says after the bell, while taps that change the lead are unsent."""
    owed, wait = owed_after_bell(table.state.rules), _("Confirm once your taps are sent.")
    return {"headline": _("The bell has rung"), "detail": f"{owed} {wait}"}


def _playing_detail(table: TableInPlay, state: Table) -> str:
    if state.way is Way.DICE:
        return _who_has_the_dice(table, state)
    if state.way is None:
        return _("%(name)s rolls first.") % {"name": table.rolls_for(state.roller)}
    if state.rules.rings(state.number):
        return _("The first team to %(goal)s rings the bell.") % {"goal": state.rules.goal}
    if state.rules.stops_at_goal(state.number):
        return _("Play to %(goal)s, or until the bell.") % {"goal": state.rules.goal}
    if state.rules.bunco_rings:
        word = table.room.house.customs.bunco_word
        return _("Keep rolling until the bell. “%(word)s” at any table rings it.") % {"word": word}
    return _("Keep rolling until the bell.")


def _who_has_the_dice(table: TableInPlay, state: Table) -> str:
    return _("%(name)s has the dice.") % {"name": table.rolls_for(state.roller)}


def _tie_detail(state: Table) -> str:
    if state.rolling_off:
        return _("The dice were equal. Roll again: who rolled higher?")
    if not state.takes_tallies:
        return _("Each team rolls one die until they differ. Who won?")
    if state.rules.tie is Tie.GO_AROUND:
        how_to_break = _("Still level? Go around once more, or roll one die a team. Who won?")
    else:
        how_to_break = _("Each team rolls one die until they differ. Who won?")
    return f"{owed_after_bell(state.rules)} {how_to_break}"


def _where_teams_go(table: TableInPlay) -> str:
    if table.bound_for is None:
        return _("That was the last round. The prizes are next!")
    if table.is_the_only_one:
        return _("If the score is wrong, tap Undo.")
    if table.room.may_reshuffle:
        return _("Stay put for now. Your phone or the host will say where to go next.")
    return " ".join(
        (
            _("%(team)s stay here.")
            if team.to == table.row.number
            else _("%(team)s go to table %(table)s.")
        )
        % {"team": team.label, "table": team.to}
        for team in table.teams
    )
