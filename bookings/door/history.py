"""List what has been sold to a party and taken from it, and undo or correct one of those steps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.movements import Method
from bookings.reservations.desks import Desk
from bookings.reservations.models import Booking, Purchase, Taking
from bookings.reservations.moved_takings import moved_purchases
from bookings.reservations.sales import undo_sale
from bookings.reservations.takings import (
    WITH_A_METHOD,
    correct_method,
    correction_id,
    locked,
    parts_on_other_bills,
    undo_taking,
)
from core.accounts.models import User
from core.refusal import Refused


@dataclass
class Step:
    """A step is a sale, a taking, or a sale with the taking that paid for it."""

    purchases: list[Purchase] = field(default_factory=list)
    taking: Taking | None = None
    is_taking_undone: bool = False
    amount: int = 0  # The taking's, less what has gone with a gift to its giver's own bill.
    part_undone: int = 0  # Of `amount`, while the rest stands.
    is_split: bool = False  # Part of the payment is on another bill, or once was.

    def set_taking(self, taking: Taking, undos: Sequence[Taking]) -> None:
        """Make this the step's taking, in place of any that it corrects."""
        moved = sum(each.amount for each in undos if each.follows_gift)
        undone = -sum(each.amount for each in undos if not each.follows_gift)
        self.taking, self.amount = taking, taking.amount + moved
        self.is_taking_undone = bool(undos) and undone == self.amount
        self.part_undone = 0 if self.is_taking_undone else undone
        self.is_split = self.is_split or bool(moved) or taking.follows_gift

    @property
    def has_left_the_bill(self) -> bool:
        """Return whether it was all for a gift, which its giver kept as she handed her seat on."""
        return self.is_split and not self.amount and self.is_undone

    @property
    def pays_for_more_than_its_sale(self) -> bool:
        """Return whether its money also pays the rest of her bill, as when change is a gift."""
        cost = sum(each.cost for each in self.purchases)
        return 0 < cost < self.amount

    @cached_property
    def other_bills(self) -> list[Booking]:
        """Return the other bills that hold a part of the same payment."""
        parts = parts_on_other_bills(self.taking) if self.taking and self.is_split else []
        mine = self.taking and self.taking.booking_id
        return list(dict.fromkeys(each.booking for each in parts if each.booking_id != mine))

    @property
    def by(self) -> User | None:
        return self.taking.by if self.taking else self.purchases[0].by

    @property
    def at(self) -> datetime | None:
        return self.taking.at if self.taking else self.purchases[0].created_at

    @property
    def is_undone(self) -> bool:
        has_money = self.taking and not self.is_taking_undone
        return not (has_money or any(each.quantity for each in self.purchases))

    @property
    def is_paid_by_card(self) -> bool:
        return any(each.by_card and each.quantity for each in self.purchases)

    def can_be_undone_at(self, desk: Desk) -> bool:
        return not self.is_undone and (desk.is_staff or self.by == desk.user)

    def other_methods_at(self, desk: Desk) -> list[Method]:
        """Return the ways of paying that this desk may correct its money to."""
        taking = None if self.is_taking_undone else self.taking
        if not (taking and taking.kind in WITH_A_METHOD and self.can_be_undone_at(desk)):
            return []
        return [each for each in Method if each != taking.method]


def steps_of(booking: Booking) -> dict[UUID, Step]:
    """Return a party's steps by their ids, the latest first. Its first order is not one."""
    steps: dict[UUID, Step] = defaultdict(Step)
    takings = list(booking.takings.select_related("by"))
    gone = moved_purchases(takings)
    for purchase in booking.purchases.select_related("by"):
        if purchase.sale and str(purchase.pk) not in gone:
            steps[purchase.sale].purchases.append(purchase)
    step_ids: dict[UUID, UUID] = {}  # A corrected taking stays in the step of the first.
    for taking in (each for each in takings if each.kind != Taking.Kind.UNDONE):
        if taking.kind == Taking.Kind.MOVED and taking.new_uses.keys() <= gone:
            continue
        id = step_ids[correction_id(taking)] = step_ids.get(taking.uid, taking.uid)
        undos = [each for each in takings if taking.pk in (each.undoes_id, each.undoes_part_of_id)]
        steps[id].set_taking(taking, undos)
    here = (each for each in steps.items() if not each[1].has_left_the_bill)
    return dict(sorted(here, key=lambda each: each[1].at or booking.created_at, reverse=True))


@transaction.atomic
def undo_step(desk: Desk, booking: Booking, id: UUID) -> None:
    """Undo a sale with its taking, or a taking alone. One that is undone changes nothing.

    It never refunds a card. A volunteer undoes only her own, and no sale that another was paid for.
    """
    booking = locked(booking)
    steps = steps_of(booking)
    if not (step := steps.get(id)) or step.is_undone:
        return
    if not step.can_be_undone_at(desk):
        reason = _("Nothing was undone, because someone else recorded that. Ask the host.")
        raise Refused("not_hers", reason, status=403)
    if step.is_paid_by_card:
        reason = _("That was paid by card. A manager can take it off the bill, which refunds it.")
        raise Refused("paid_by_card", reason)
    sold = {str(each.pk) for each in step.purchases}
    for other in (each for each in steps.values() if not each.is_taking_undone):
        is_for_it = other.taking and sold & other.taking.by_purchase.keys()
        if is_for_it and not other.can_be_undone_at(desk):
            reason = _("Nothing was undone, because someone else took its money. Ask the host.")
            raise Refused("not_hers", reason, status=403)
    if step.purchases:
        undo_sale(booking, id, by=desk.user)
    elif step.taking:
        undo_taking(step.taking, by=desk.user)


@transaction.atomic
def correct_step(desk: Desk, booking: Booking, id: UUID, method: Method) -> None:
    """Correct the way in which a step's money was paid. A volunteer corrects only her own."""
    step = steps_of(locked(booking)).get(id)
    if not (step and step.taking) or step.is_taking_undone:
        raise Refused("stale", _("Nothing was changed, because that has been undone since."))
    if not step.can_be_undone_at(desk):
        reason = _("Nothing was changed, because someone else recorded that. Ask the host.")
        raise Refused("not_hers", reason, status=403)
    correct_method(step.taking, method, by=desk.user)
