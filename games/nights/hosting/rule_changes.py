"""Sets and changes an event's house rules."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid, Refused
from games.nights import log_actions
from games.nights.hosting.rule_differences import differences
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entry, Night, Round
from games.nights.play.renamed_rolls import renames
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.locks import lock_night, lock_round
from games.nights.storage.queries import started_nights
from games.rules.named_rolls import COUNTS, ROLLS


def rules_are_frozen(event: Event) -> bool:
    """Return whether the scoring rules are fixed, as they are from the night's first entry."""
    entries = Entry.objects.filter(round__night=event.pk).exclude(
        round__status=Round.Status.DROPPED
    )
    return entries.exists()


def check_prizes(house: House) -> None:
    """Raise `Invalid`, naming the prize, unless each one makes sense under the house's rules."""
    for number, prize in enumerate(house.prizes.prizes, 1):
        try:
            with refusing_rule_errors():
                prize.check(house.rules)
        except Invalid as error:
            reason = _("Prize %(number)s: %(reason)s") % {"number": number, "reason": error.reason}
            raise Invalid("prizes", reason) from error


def _check_rolls_of_prizes(house: House) -> None:
    """Refuse rules that lack a named roll which one of the prizes is for."""
    known = {"", *COUNTS, *ROLLS, *(each.name for each in house.rules.named_rolls)}
    for prize in house.prizes.prizes:
        if prize.about not in known:
            reason = _(
                "A prize is for the roll “%(name)s”, which these rules do not have. "
                "Keep the roll, or change the prizes too."
            )
            raise Refused("prize_needs_roll", reason % {"name": prize.about})


@transaction.atomic
def choose_rules(event: Event, house: House, *, by: User | None = None) -> bool:
    """Give an event these house rules, and return whether that changed anything.

    From the night's first entry, only its words and prizes can change, and sets can be added.
    Amounts in another currency than the event's are refused, and so is a prize for a named roll
    that the rules lack.
    """
    event = lock_event(event.pk)
    if not house.fits(event.currency):
        reason = _("These rules have amounts in %(theirs)s, but this night is in %(currency)s.")
        values = {"theirs": house.currency, "currency": event.currency}
        raise Refused("other_currency", reason % values)
    before, house = House.of(event), house.for_currency(event.currency)
    _store_rules(event, house)
    if by and house != before:
        started = started_nights().filter(event=event).first()
        record(by, log_actions.RULES_CHANGED, started or event, changes=differences(before, house))
    return house != before


def _store_rules(event: Event, house: House) -> None:
    """Store the rules if the night still allows it. The event must be locked."""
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
    _check_rolls_of_prizes(house)
    stored = house.store(event)
    if night:
        if house.customs.round_seconds != before.customs.round_seconds:
            night.round_seconds = house.customs.round_seconds
        if night.is_playing:
            night.renamed_rolls = renames(night.renamed_rolls, before.rules, house.rules)
        night.rules = stored
        save_and_refresh_pages(night)


@transaction.atomic
def choose_rules_for_this_and_later(event: Event, house: House, *, by: User | None = None) -> int:
    """Give these house rules to this date of a series and to all later ones.

    Return how many dates changed.
    """
    changed = int(choose_rules(event, house, by=by))
    house = house.for_currency(event.currency)
    for each in later_dates(event):
        changed += choose_rules(each, for_later_date(house, lock_event(each.pk)), by=by)
    return changed


def for_later_date(house: House, event: Event) -> House:
    """Return the house as a later date takes it. One in another currency keeps its own prizes."""
    if house.fits(event.currency):
        return house
    return replace(house, prizes=House.of(event).prizes, currency=event.currency)


def copy_rules(event: Event, copy: Event) -> None:
    """Give a copy of an event the house rules of its original, less amounts in another currency."""
    House.of(event).for_currency(copy.currency).store(copy)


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
            _store_rules(night.event, house.with_sets(sets))
        record(by, log_actions.SETS_ADDED, night, sets=sets)
