"""Brings a change to saved rules to the planned nights that use them.

A night holds a copy of its rules. It uses saved rules while its copy matches a version of them.
"""

from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from core.accounts.models import User
from core.refusal import Refused
from core.venues.locks import lock_venue
from games.houses.models import EarlierRules
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.models import EventRules, SavedRules


@dataclass(frozen=True, slots=True)
class PlannedNights:
    """Sorts the nights to come that took some saved rules, and now differ from them."""

    outdated: list[Event] = field(default_factory=list)  # They have an earlier version, untouched.
    changed: list[Event] = field(default_factory=list)  # Someone has changed theirs since.
    other_currency: list[Event] = field(default_factory=list)


def planned_nights(saved: SavedRules) -> PlannedNights:
    """Return the nights that differ from these rules, soonest first. None has started."""
    found, house = PlannedNights(), House.stored(saved)
    earlier = EarlierRules.objects.filter(venue=saved.venue_id, name=saved.name)
    if not (versions := [House.stored(each) for each in earlier]):
        return found
    coming = Event.objects.filter(venue=saved.venue_id, booking_closed=False).coming()
    rows = EventRules.objects.filter(event__in=coming, name__in=[saved.name, ""])
    for row in rows.select_related("event__venue").order_by("event__starts_at", "event"):
        event, own = row.event, House.stored(row)
        if _is_a_copy(own, house, event.currency):
            continue
        if any(_is_a_copy(own, each, event.currency) for each in versions):
            (found.outdated if house.fits(event.currency) else found.other_currency).append(event)
        elif own.name:
            found.changed.append(event)
    return found


def _is_a_copy(own: House, saved: House, currency: str) -> bool:
    """Return whether a night in this currency has these saved rules.

    A copy may have no name. Then it counts only if it is not simply a preset.
    """
    if not own.name and own == House.from_preset(own.preset, currency):
        return False
    return saved.fits(currency) and replace(own, name=saved.name) == saved


@transaction.atomic
def update_planned_nights(saved: SavedRules, *, by: User | None = None) -> PlannedNights:
    """Give these rules to the nights that have an earlier version. Return how the nights stood."""
    venue = lock_venue(saved.venue_id)
    if (current := venue.saved_rules.filter(pk=saved.pk).first()) is None:
        raise Refused("rules_deleted", _("These rules have been deleted."))
    locked = {lock_event(each.pk) for each in planned_nights(current).outdated}
    nights = planned_nights(current)  # One may have started or changed before it was locked.
    nights = replace(nights, outdated=[each for each in nights.outdated if each in locked])
    for event in nights.outdated:
        choose_rules(event, House.stored(current), by=by)
    return nights
