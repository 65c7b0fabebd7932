"""Choosing an event's house rules."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import lock_event
from bookings.events.models import Event
from core.refusal import Refused
from games.nights.house import House
from games.nights.locks import lock_night
from games.nights.models import Entry, Night
from games.nights.streams import night_changed


@transaction.atomic
def choose_rules(event: Event, house: House) -> None:
    """The rules freeze at the night's first entry, except that sets may be added."""
    lock_event(event.pk)
    night = lock_night(event.pk) if Night.objects.filter(event=event).exists() else None
    before = House.of(event)
    if night and house == before:
        return
    if night and (night.is_finished or Entry.objects.filter(round__night=night).exists()):
        adds_sets = house.preset == before.preset and before.rules.may_become(house.rules)
        if night.is_finished or not adds_sets:
            reason = _("Play has begun, so the rules are fixed. A night in play can only add sets.")
            raise Refused("rules_frozen", reason)
    stored = house.store(event)
    if night:
        night.rules = stored
        night_changed(night)
