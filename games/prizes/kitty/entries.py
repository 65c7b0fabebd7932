"""Records money spent from a kitty or put into it. Each step adds a row, as does an undo."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid, Refused
from core.venues.locks import lock_venue
from core.venues.models import Venue
from games.prizes import log_actions
from games.prizes.kitty.book import kitty_of
from games.prizes.models import REASON_LENGTH, KittyEntry

MAX_AMOUNT = 10**10  # In minor units.


@transaction.atomic
def add_entry(
    venue: Venue, amount: int, reason: str, *, id: UUID, currency: str = "", by: User
) -> KittyEntry:
    """Put money into the kitty, or spend it if `amount` is below zero. A repeated `id` is harmless.

    The kitty may go below zero, as when the hostess pays and is to be paid back.
    """
    venue = lock_venue(venue.pk)
    if first := KittyEntry.objects.filter(uid=id).first():
        if (first.venue_id, first.amount, first.reason) != (venue.pk, amount, reason):
            raise Refused("id_in_use", _("That id was already used for another entry."), field="id")
        return first
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise Invalid("amount", _("Enter an amount other than zero."))
    if not 0 < len(reason) <= REASON_LENGTH:
        text = _("Say what it is for, in %(most)s characters or fewer.")
        raise Invalid("reason", text % {"most": REASON_LENGTH})
    currency = currency or venue.currency
    if currency != venue.currency and currency not in kitty_of(venue).currencies:
        raise Invalid("currency", _("The kitty holds no money in that currency."))
    entry = venue.kitty_entries.create(
        uid=id, amount=amount, currency=currency, reason=reason, by=by
    )
    action = log_actions.KITTY_SPENT if amount < 0 else log_actions.KITTY_ADDED
    record(by, action, venue, amount=entry.money, reason=reason)
    return entry


@transaction.atomic
def undo_entry(entry: KittyEntry, *, by: User) -> KittyEntry:
    """Add the entry that undoes this one, and return it. A repeat changes nothing."""
    venue = lock_venue(entry.venue_id)
    if entry.undoes_id:
        raise Refused("is_an_undo", _("An undo cannot be undone. Enter the amount again instead."))
    if first := KittyEntry.objects.filter(undoes=entry).first():
        return first
    undo = venue.kitty_entries.create(
        amount=-entry.amount, currency=entry.currency, reason=entry.reason, undoes=entry, by=by
    )
    action = log_actions.SPENDING_UNDONE if entry.amount < 0 else log_actions.ADDING_UNDONE
    record(by, action, venue, amount=entry.money, reason=entry.reason)
    return undo
