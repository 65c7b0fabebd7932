"""Defines what a table's phone can send."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from secrets import SystemRandom
from typing import Any, cast
from uuid import UUID

from django.utils.translation import gettext as _

from core.refusal import Refused
from games.nights.house.words import count_word
from games.nights.models import Round
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.entries import ON_SCREEN, UNDO, WAITED, entry_data, undo_data
from games.rules.entries import NamedTally, Result, Roll, RollOff, TableEntry, Tally, read_entry
from games.rules.errors import RuleError
from games.rules.log import Line, Log
from games.rules.odds.simulate import roll_dice
from games.rules.presets import Customs

PROMPT_SECONDS = 1  # A phone rounds its wait, so this much says nothing of the order.


@dataclass(frozen=True, slots=True)
class Undo:
    """Asks that an earlier entry stop counting."""

    undoes: UUID


class TableCommand(StrEnum):
    """Names a tap that is not an entry.

    It changes no score, and means nothing once its round is over.
    """

    START = "start"
    TAKE_OVER = "take_over"


@dataclass(frozen=True, slots=True)
class Tap:
    """Holds one thing that a phone sent, with an id by which a repeat is recognized."""

    id: UUID
    round: int
    action: TableEntry | Undo | TableCommand
    round_id: UUID | None = None
    on_screen: bool = False
    phone: UUID | None = None
    phone_seat: int | None = None  # The owner's seat, if she opened the pad from her ticket.
    waited: float = 0  # Seconds in the phone's queue.
    undone_by: UUID | None = None  # The id of its undo, if it was undone before it was sent.

    @property
    def data(self) -> dict[str, Any]:
        """Return the JSON under which this tap is stored as an entry."""
        assert not isinstance(self.action, TableCommand)
        if isinstance(self.action, Undo):
            return undo_data(str(self.action.undoes))
        data = entry_data(Line(self.action)) | ({ON_SCREEN: True} if self.on_screen else {})
        return data | ({WAITED: round(self.waited)} if self.may_be_overtaken else {})

    @property
    def may_be_overtaken(self) -> bool:
        """Return whether it is a player's roll that waited, so a later one may have come first."""
        action = self.action
        has_a_roller = (
            action.seat if isinstance(action, Tally) else isinstance(action, Roll | NamedTally)
        )
        return bool(has_a_roller) and self.waited > PROMPT_SECONDS

    def is_for(self, round_: Round) -> bool:
        """Return whether the tap was made in this round, and not in one that was taken back."""
        return self.round == round_.number and self.round_id in (None, round_.pk)

    def applied_to(
        self, log: Log, table: int, *, keep_bell: bool = False, customs: Customs | None = None
    ) -> Log:
        """Return the log after this tap at this table. Refuse a tap that breaks a rule."""
        with refusing_rule_errors(), _in_the_houses_words(customs or Customs()):
            match self.action:
                case TableCommand():
                    return log
                case Undo(undoes):
                    return log.undo(table, str(undoes), keep_bell=keep_bell)
                case Result() as result if not keep_bell:
                    return log.add(Line(result, table, str(self.id))).releasing_bell(log, table)
                case entry:
                    return log.add(Line(entry, table, str(self.id)))


@contextmanager
def _in_the_houses_words(customs: Customs) -> Iterator[None]:
    """Reword the one refusal of a pad's tap that names buncos and minis."""
    try:
        yield
    except RuleError as error:
        if error.code != "totals_too_low":
            raise
        words = {of: count_word(of, customs) for of in ("buncos", "minis")}
        reason = _(
            "Team %(team)s has %(score)s, but its %(buncos)s and %(minis)s are worth %(least)s."
        )
        raise Refused(error.code, reason % (error.values | words)) from error


def read_action(data: Mapping[str, Any]) -> TableEntry | Undo:
    """Return the entry or undo that some JSON describes.

    The JSON is a stored entry, or a request whose `type` and `undoes` have been checked.
    """
    if data["type"] == UNDO:
        return Undo(UUID(str(data["undoes"])))
    with refusing_rule_errors():
        return cast(TableEntry, read_entry(data))


def rolled_on_screen(type_: str) -> Roll | RollOff:
    """Roll the dice for a "roll" or a "roll_off", and return that entry."""
    dice = SystemRandom()
    return Roll(roll_dice(3, dice)) if type_ == "roll" else RollOff.of(roll_dice(2, dice))
