"""Sets and changes an event's house rules."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from core.accounts.models import User
from core.refusal import Refused
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entry, Night, Round
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.change_log import log_change
from games.nights.storage.locks import lock_night, lock_round


def rules_are_frozen(event: Event) -> bool:
    """Return whether the scoring rules are fixed, as they are from the night's first entry."""
    entries = Entry.objects.filter(round__night=event.pk).exclude(
        round__status=Round.Status.DROPPED
    )
    return entries.exists()


@transaction.atomic
def choose_rules(event: Event, house: House) -> None:
    """Give an event these house rules.

    From the night's first entry, only its words and prizes can change, and sets can be added.
    """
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
        save_and_refresh_pages(night)


@transaction.atomic
def choose_rules_for_this_and_later(event: Event, house: House) -> None:
    """Give these house rules to this date of a series and to all later ones."""
    for each in [event, *later_dates(event)]:
        choose_rules(each, house)


def copy_rules(event: Event, copy: Event) -> None:
    """Give a copy of an event the house rules of its original."""
    House.of(event).store(copy)


@transaction.atomic
def add_set(round_: Round, sets: int, *, by: User) -> None:
    """Lengthen the night to `sets` sets.

    It is the new total, so that two hosts who press together add only one.
    """
    lock_event(round_.night_id)
    night = lock_round(round_)
    house = House.stored(night.rules)
    if sets > house.rules.sets:
        with refusing_rule_errors():
            choose_rules(night.event, house.with_sets(sets))
        log_change(night, by, _("Made the night %(sets)s sets long.") % {"sets": sets})
