"""Saves, deletes and restores the house rules that a venue keeps under a name.

Rules that are replaced or deleted are kept as `EarlierRules`, so none of this loses anything.
"""

from dataclasses import replace
from uuid import UUID, uuid4

from django.db import transaction

from core.accounts.models import User
from core.audit.recording import record
from core.venues.locks import lock_venue
from core.venues.models import Venue
from games.houses import log_actions
from games.houses.models import EarlierRules
from games.nights.hosting.rule_differences import differences
from games.nights.house import House
from games.nights.models import SavedRules


def are_alike(one: House, other: House) -> bool:
    """Return whether two houses are the same, with any amounts in the same currency."""
    return one == other and one.fits(other.currency)


@transaction.atomic
def save_for_venue(venue: Venue, house: House, *, by: User | None = None) -> SavedRules:
    """Save the house under its name. Any rules that had that name become earlier rules."""
    venue = lock_venue(venue.pk)
    house = replace(house, currency=house.currency or venue.currency)
    saved, before = _store(venue, house, uuid4())
    if before is None:
        record(by, log_actions.SAVED, venue, name=house.name)
    elif not are_alike(before, house):
        record(by, log_actions.REPLACED, venue, name=house.name, changes=differences(before, house))
    return saved


@transaction.atomic
def delete_saved(saved: SavedRules, *, by: User | None = None) -> EarlierRules | None:
    """Delete saved rules, and return the copy that restores them. A repeat returns None."""
    venue = lock_venue(saved.venue_id)
    if (row := venue.saved_rules.filter(pk=saved.pk).first()) is None:
        return None
    earlier = _keep(row, was_deleted=True)
    row.delete()
    record(by, log_actions.DELETED, venue, name=earlier.name)
    return earlier


@transaction.atomic
def restore(earlier: EarlierRules, *, by: User | None = None) -> SavedRules:
    """Save earlier rules under their name again. Any that have it now become earlier rules."""
    venue, house = lock_venue(earlier.venue_id), House.stored(earlier)
    saved, before = _store(venue, house, earlier.saved_id)
    if before is None or not are_alike(before, house):
        record(by, log_actions.RESTORED, venue, name=house.name, kept_at=earlier.kept_at)
    return saved


def restorable(venue: Venue) -> list[EarlierRules]:
    """Return the venue's earlier rules, latest first, less repeats and any that are saved now."""
    seen = {_identity(each) for each in venue.saved_rules.all()}
    found = []
    for each in venue.earlier_rules.all():
        if (identity := _identity(each)) not in seen:
            seen.add(identity)
            found.append(each)
    return found


def _identity(row: SavedRules | EarlierRules) -> tuple[House, str]:
    house = House.stored(row)
    return house, house.currency if house.has_money else ""


def _store(venue: Venue, house: House, new_id: UUID) -> tuple[SavedRules, House | None]:
    """Store the house under its name, and return its row and the house that had that name."""
    columns = house.columns() | {"currency": house.currency}
    if (row := venue.saved_rules.filter(name=house.name).first()) is None:
        return venue.saved_rules.create(id=new_id, **columns), None
    before = House.stored(row)
    if not are_alike(before, house):
        _keep(row)
        venue.saved_rules.filter(pk=row.pk).update(**columns)
        row.refresh_from_db()
    return row, before


def _keep(row: SavedRules, *, was_deleted: bool = False) -> EarlierRules:
    return EarlierRules.objects.create(
        venue_id=row.venue_id,
        saved_id=row.pk,
        currency=row.currency,
        was_deleted=was_deleted,
        **House.stored(row).columns(),
    )
