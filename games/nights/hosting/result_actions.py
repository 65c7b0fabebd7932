"""Declares what the log records about rounds, the end of a night, and corrections to tables."""

from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Phrase
from games.nights.house.words import OUTCOMES, outcome_word
from games.nights.models import Entrant
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import Confirm, Entry, NamedTally, Result, Roll, RollOff, Tally, Totals
from games.rules.seating import seats_of

MOVED_ON = Action("round.moved_on", _("Moved on to round %(round)s."))
ROUND_TAKEN_BACK = Action("round.taken_back", _("Took back the start of round %(round)s."))
ENDED = Action("round.night_ended", _("Ended the night."))
ENDED_WITHOUT = Action("round.night_ended_without", _("Ended the night without round %(round)s."))
TABLE_WENT_ON = Action("round.table_went_on", _("The table closed round %(round)s on its pad."))
TABLE_WENT_BACK = Action(
    "round.table_went_back", _("The table went back to round %(round)s on its pad.")
)
RESUMED = Action(
    "round.resumed", _("Undid the end of the night, and went back to round %(round)s.")
)

AT_TABLE = Action("table.corrected", _("Round %(round)s, table %(table)s: %(what)s"))
NOTED = Action("table.noted", _("Round %(round)s, table %(table)s: %(reason)s"))
RESULT_CHANGED = Action("table.result_changed", _("was “%(before)s”, now “%(after)s”."))
ENTRY_UNDONE = Action(
    "table.entry_undone", _("undid “%(entry)s”. It was “%(before)s”, and is now “%(after)s”.")
)
LATE_DROPPED = Action("table.late_dropped", _("dropped late entries (%(count)s)."))
LATE_COUNTED = Action(
    "table.late_counted",
    _("counted late entries (%(count)s). It was “%(before)s”, and is now “%(after)s”."),
)

GHOST = Action("table.ghost", _("Ghost"))
TEAM = Action("table.team", _("%(one)s & %(other)s"))
WON = Action("table.won", _("%(team)s won"))
NO_WINNER = Action("table.no_winner", _("no winner"))
PARTS = Action(
    "table.parts", lambda params: ", ".join(params[at] for at in sorted(params, key=int))
)
COUNT = Action("table.count", lambda params: "{name}: {count} × {word}".format(**params))
OUTCOME = Action("table.outcome", lambda params: gettext(OUTCOMES[Outcome(params["outcome"])]))
TALLY = Action("table.tally", lambda params: "{word} · {who}".format(**params))
PAIR = Action("table.pair", _("Pair: %(points)s"))
GRABBED = Action("table.grabbed", _("%(roll)s · grabbed %(dice)s"))
TOTALS = Action("table.totals", _("Totals %(score)s"))
ROLL_OFF = Action("table.roll_off", _("Roll-off"))
CONFIRMATION = Action("table.confirmation", _("Confirmation"))
HOSTS_RESULT = Action("table.hosts_result", _("The host’s result"))
BELL = Action("table.bell", _("The bell"))


class TablePhrases:
    """Puts a table's result and entries as the log stores them, with its players by id."""

    def __init__(self, table: TableInPlay) -> None:
        seats = table.room.round.seats.filter(table=table.row.number).select_related("entrant")
        self.table, self.seated = table, {each.number: each.entrant for each in seats}

    def outcome(self) -> Phrase:
        """Return what `outcome_text` says."""
        state = self.table.state
        parts: list[object] = [
            WON.of(team=self._team(state.winner)) if state.winner else NO_WINNER.of()
        ]
        if state.way and state.has_score:
            parts.append("–".join(map(str, state.score)))
        counts = {
            Outcome.BUNCO: state.buncos,
            Outcome.MINI: state.minis,
            Outcome.WIPEOUT: state.wipeouts,
        }
        triples = ((self._word(outcome), each) for outcome, each in counts.items())
        parts += [
            COUNT.of(name=self._player(seat), count=count, word=word)
            for word, by_seat in (*triples, *state.named)
            for seat, count in enumerate(by_seat, 1)
            if count
        ]
        return PARTS.of(**{str(at): part for at, part in enumerate(parts)})

    def entry(self, entry: Entry) -> Phrase | str:
        """Return what `entry_label` says."""
        if isinstance(entry, Roll | Tally | NamedTally) and entry.grabbed:
            roll = self.entry(replace(entry, grabbed=None))
            return GRABBED.of(roll=roll, dice="–".join(map(str, entry.grabbed)))
        match entry:
            case Tally(outcome, team, seat):
                who = self._player(seat) if seat else self._team(team)
                return TALLY.of(word=self._word(outcome), who=who)
            case NamedTally(name, seat):
                return TALLY.of(word=name, who=self._player(seat))
            case Roll(dice):
                return "-".join(map(str, dice))
            case Totals(score):
                return TOTALS.of(score="–".join(map(str, score)))
        kinds: dict[type, Action] = {RollOff: ROLL_OFF, Confirm: CONFIRMATION, Result: HOSTS_RESULT}
        return kinds.get(type(entry), BELL).of()

    def _player(self, seat: int) -> Entrant | Phrase:
        return self.seated.get(seat) or GHOST.of()

    def _team(self, number: int) -> Phrase:
        one, other = map(self._player, seats_of(number))
        return TEAM.of(one=one, other=other)

    def _word(self, outcome: Outcome) -> Phrase | str:
        """Return the site's word for an outcome as a phrase, or else the house's own word."""
        if outcome is Outcome.TWO and (points := self.table.state.rules.pair_points) != 2:
            return PAIR.of(points=points)
        if outcome in OUTCOMES:
            return OUTCOME.of(outcome=outcome.value)
        return outcome_word(outcome, self.table.room.house.customs)
