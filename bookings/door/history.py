"""List what has been sold to a party and taken from it, and undo one of those steps."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.reservations.desks import Desk
from bookings.reservations.models import Booking, Purchase, Taking
from bookings.reservations.sales import undo_sale
from bookings.reservations.takings import locked, undo_taking
from core.accounts.models import User
from core.refusal import Refused


@dataclass(slots=True)
class Step:
    """A step is a sale, a taking, or a sale with the taking that paid for it."""

    purchases: list[Purchase] = field(default_factory=list)
    taking: Taking | None = None
    is_taking_undone: bool = False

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

    def can_be_undone_at(self, desk: Desk) -> bool:
        return not self.is_undone and (desk.is_staff or self.by == desk.user)


def steps_of(booking: Booking) -> dict[UUID, Step]:
    """Return a party's steps by their ids, the latest first. Its first order is not one."""
    steps: dict[UUID, Step] = defaultdict(Step)
    for purchase in booking.purchases.select_related("by"):
        if purchase.sale:
            steps[purchase.sale].purchases.append(purchase)
    takings = list(booking.takings.select_related("by"))
    for taking in (each for each in takings if each.kind != Taking.Kind.UNDONE):
        undos = [each for each in takings if taking.pk in (each.undoes_id, each.undoes_part_of_id)]
        steps[taking.uid].taking = taking
        steps[taking.uid].is_taking_undone = (
            bool(undos) and sum(each.amount for each in undos) == -taking.amount
        )
    return dict(sorted(steps.items(), key=lambda e: e[1].at or booking.created_at, reverse=True))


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
    if any(each.by_card and each.quantity for each in step.purchases):
        reason = _("That was paid by card. A manager can take it off the bill, which refunds it.")
        raise Refused("paid_by_card", reason)
    sold = {str(each.pk) for each in step.purchases}
    for other in (each for each in steps.values() if not each.is_taking_undone):
        is_for_it = other.taking and sold & other.taking.by_purchase.keys()
        if is_for_it and not other.can_be_undone_at(desk):
            reason = _("Nothing was undone, because someone else was paid for that. Ask the host.")
            raise Refused("not_hers", reason, status=403)
    if step.purchases:
        undo_sale(booking, id, by=desk.user)
    elif step.taking:
        undo_taking(step.taking, by=desk.user)
