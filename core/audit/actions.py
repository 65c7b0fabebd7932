"""Declare the kinds of action that the log records, and how their parameters are stored.

Each app declares its own in `log_actions.py`. A stored entry needs its action forever, so a code is
never removed or given other parameters.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from django.db.models import Model, QuerySet

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PLAYER = "players.player"
PEOPLE = (PLAYER, "accounts.user", "reservations.booking")

Params = Mapping[str, Any]
ACTIONS: dict[str, "Action"] = {}


@dataclass(frozen=True, slots=True)
class Action:
    """One kind of action, or one part of the sentence that describes it.

    `words` is a lazy text with `%(name)s` places, or a function of the worded parameters.
    """

    code: str
    words: "StrOrPromise | Callable[[Params], str]"

    def __post_init__(self) -> None:
        if ACTIONS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two actions have the code {self.code}.")

    def of(self, **params: object) -> "Phrase":
        """Return this action's words with their parameters, to pass as a parameter of another."""
        return Phrase(self, params)


@dataclass(frozen=True, slots=True)
class Phrase:
    action: Action
    params: Params


@dataclass(frozen=True, slots=True)
class Money:
    amount: int  # In minor units.
    currency: str


def to_json(value: object) -> Any:
    """Return a parameter as it is stored.

    A player, an account or a booking is stored by id, so the log follows an erasure by itself. So
    is the player of anything that has one, such as a ticket or an entrant.
    """
    match value:
        case None | bool() | int() | str():
            return value
        case Phrase(action, params):
            return {"phrase": action.code, "params": params_to_json(params)}
        case Money(amount, currency):
            return {"money": amount, "currency": currency}
        case datetime():
            return {"moment": value.isoformat()}
        case date():
            return {"day": value.isoformat()}
        case Model() if value._meta.label_lower in PEOPLE:
            return {"person": value._meta.label_lower, "id": str(value.pk)}
        case Model() if player_id := getattr(value, "player_id", None):
            return {"person": PLAYER, "id": str(player_id)}
        case list() | tuple() | QuerySet():
            return [to_json(each) for each in value]
    raise TypeError(f"The log cannot store {value!r}. Pass words as a phrase, or by their code.")


def params_to_json(params: Params) -> dict[str, Any]:
    return {name: to_json(value) for name, value in params.items()}
