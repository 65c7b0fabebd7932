"""Choosing an event's house rules."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import lock_event
from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from core.accounts.models import User
from core.refusal import Refused
from games.nights.house import House
from games.nights.locks import lock_night, lock_round
from games.nights.models import Entry, Night, Round
from games.nights.record import record
from games.nights.refusals import by_the_rules
from games.nights.streams import night_changed


def rules_are_frozen(event: Event) -> bool:
    entries = Entry.objects.filter(round__night=event.pk).exclude(
        round__status=Round.Status.DROPPED
    )
    return entries.exists()


@transaction.atomic
def choose_rules(event: Event, house: House) -> None:
    """At the night's first entry the rules freeze, but for adding sets. Words and prizes do not."""
    lock_event(event.pk)
    night = lock_night(event.pk) if Night.objects.filter(event=event).exists() else None
    before = House.of(event)
    if night and house == before:
        return
    if night and night.is_finished:
        raise Refused("rules_frozen", _("This night has ended, so its rules and prizes are fixed."))
    if rules_are_frozen(event) and not before.rules.may_become(house.rules):
        raise Refused(
            "rules_frozen", _("Play has begun, so the rules are fixed. You can only add sets.")
        )
    stored = house.store(event)
    if night:
        night.rules = stored
        night_changed(night)


@transaction.atomic
def choose_rules_from(event: Event, house: House) -> None:
    """For this date of a series and all later ones."""
    for each in [event, *later_dates(event)]:
        choose_rules(each, house)


def copy_rules(event: Event, copy: Event) -> None:
    House.of(event).store(copy)


@transaction.atomic
def add_set(round_: Round, sets: int, *, by: User) -> None:
    """`sets` is the new total, so that two hosts who press together add one."""
    lock_event(round_.night_id)
    night = lock_round(round_)
    house = House.stored(night.rules)
    if sets > house.rules.sets:
        with by_the_rules():
            choose_rules(night.event, house.with_sets(sets))
        record(night, by, _("Made the night %(sets)s sets long.") % {"sets": sets})
