"""Say what each player brings for the pot, wherever a night's price is given."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.ui.money import format_money

StakeReader = Callable[[Event], int]
_readers: list[StakeReader] = []


def register_stake_reader(reader: StakeReader) -> None:
    """Register a hook that returns an event's stake, in minor units.

    The stake is part of the house rules, which belong to a higher package.
    """
    _readers.append(reader)


def stake_of(event: Event) -> int:
    """Return what each player puts into the pot, on top of her seat's price."""
    return sum(reader(event) for reader in _readers)


def stake_words(event: Event) -> str:
    """Return a sentence that tells players to bring the stake, or "" if there is none."""
    if not (stake := stake_of(event)):
        return ""
    sentence = _("Each player also brings %(stake)s in cash for the pot.")
    return sentence % {"stake": format_money(stake, event)}
