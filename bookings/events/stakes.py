"""Say what each player brings for the pot, wherever a night's price is given."""

from collections.abc import Callable, Iterable, Sequence

from django.utils.translation import gettext as _

from bookings.events.capacity import occupancy_of_each
from bookings.events.models import Event
from core.ui.dates import short_day
from core.ui.money import format_money

StakeReader = Callable[[Sequence[Event]], list[int]]
_readers: list[StakeReader] = []


def register_stake_reader(reader: StakeReader) -> None:
    """Register a hook that returns the stake of each of some events, in minor units.

    The stake is part of the house rules, which belong to a higher package.
    """
    _readers.append(reader)


def stake_of_each(events: Sequence[Event]) -> list[int]:
    """Return what each player puts into the pot at each event, on top of her seat's price."""
    return [sum(stakes) for stakes in zip(*(read(events) for read in _readers), strict=True)]


def stake_of(event: Event) -> int:
    return stake_of_each([event])[0]


def short_stake_words(event: Event, stake: int) -> str:
    """Return a stake as it stands in a list of nights, or "" if there is none."""
    return _("%(stake)s for the pot") % {"stake": format_money(stake, event)} if stake else ""


def cost_words(event: Event) -> str:
    """Return a seat's price and the stake in one short line. A night with a stake is not free."""
    stake = short_stake_words(event, stake_of(event))
    price = event.price_in_words if event.price or not stake else ""
    return " + ".join(filter(None, [price, stake]))


def stake_words(event: Event) -> str:
    """Return a sentence that tells players to bring the stake, or "" if there is none."""
    if not (stake := stake_of(event)):
        return ""
    sentence = _("Each player brings %(stake)s in cash for the pot.")
    if event.price:
        sentence = _("Each player also brings %(stake)s in cash for the pot.")
    return sentence % {"stake": format_money(stake, event)}


class StakesAsTold:
    """Remembers the stakes that people who have booked were told, to warn staff of a change."""

    def __init__(self, events: Iterable[Event]) -> None:
        ahead = (each for each in events if each.is_ahead and not each.venue.is_quick)
        self._booked = [each.event for each in occupancy_of_each(ahead) if each.taken]
        self._told = stake_of_each(self._booked)

    def warnings(self) -> list[str]:
        """Return a warning if any of those stakes has changed since."""
        stakes = zip(self._booked, self._told, stake_of_each(self._booked), strict=True)
        changed = [event for event, told, now in stakes if now != told]
        if not changed:
            return []
        text = _(
            "This changes what players bring for the pot, and people have booked for %(days)s. "
            "Tickets show the change, but no email announces it, so use the page “Write to them”."
        )
        days = (short_day(each.starts_at, each.venue) for each in changed)
        return [text % {"days": "; ".join(days)}]
