"""What a table's phone can send."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from secrets import SystemRandom
from typing import Any, cast
from uuid import UUID

from games.nights.models import Round
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.entries import ON_SCREEN, UNDO, entry_data, undo_data
from games.rules.entries import Roll, RollOff, TableEntry, read_entry
from games.rules.log import Line, Log
from games.rules.odds.simulate import roll_dice


@dataclass(frozen=True, slots=True)
class Undo:
    undoes: UUID


class TableCommand(StrEnum):
    """These are not entries: they change no score, and mean nothing once their round is over."""

    START = "start"
    TAKE_OVER = "take_over"


@dataclass(frozen=True, slots=True)
class Tap:
    id: UUID
    round: int
    action: TableEntry | Undo | TableCommand
    round_id: UUID | None = None
    on_screen: bool = False
    phone: UUID | None = None
    phone_seat: int | None = None  # Its owner's, when the pad was opened from her own link.
    waited: float = 0  # Seconds in the phone's queue.

    @property
    def data(self) -> dict[str, Any]:
        assert not isinstance(self.action, TableCommand)
        if isinstance(self.action, Undo):
            return undo_data(str(self.action.undoes))
        return entry_data(Line(self.action)) | ({ON_SCREEN: True} if self.on_screen else {})

    def is_for(self, round_: Round) -> bool:
        return self.round == round_.number and self.round_id in (None, round_.pk)

    def applied_to(self, log: Log, table: int, *, keep_bell: bool = False) -> Log:
        with refusing_rule_errors():
            match self.action:
                case TableCommand():
                    return log
                case Undo(undoes):
                    return log.undo(table, str(undoes), keep_bell=keep_bell)
                case entry:
                    return log.add(Line(entry, table, str(self.id)))


def read_action(data: Mapping[str, Any]) -> TableEntry | Undo:
    """From a stored entry, or a request whose `type` and `undoes` have been checked."""
    if data["type"] == UNDO:
        return Undo(UUID(str(data["undoes"])))
    with refusing_rule_errors():
        return cast(TableEntry, read_entry(data))


def rolled_on_screen(type_: str) -> Roll | RollOff:
    dice = SystemRandom()
    return Roll(roll_dice(3, dice)) if type_ == "roll" else RollOff.of(roll_dice(2, dice))
