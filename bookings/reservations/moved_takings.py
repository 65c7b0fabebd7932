"""Move what staff took for a gift to its giver's own bill, without changing any cash box."""

from collections import Counter
from collections.abc import Iterable

from bookings.reservations.models import FormerBooker, Purchase, Taking
from bookings.reservations.takings import add_taking, new_taking, rest_undone, split_over
from core.accounts.models import User


def takings_for(purchase: Purchase, payer: FormerBooker | None = None) -> dict[Taking, int]:
    """Return each sum that pays for a purchase, with its part for it.

    These are the latest that were taken for it. Spare money is traced to the latest sums of this
    payer, or else of the booker, beginning with any that were for more than the bill.
    """
    booking, line = purchase.booking, str(purchase.pk)
    taken = booking.takings.filter(kind=Taking.Kind.TAKEN).order_by("-at", "-pk")
    rests = {each: rest for each in taken if (rest := rest_undone(booking, each, None))}
    hers = sorted(rests, key=lambda each: each.former_booker != payer)
    claims = [
        *((each, -rest.by_purchase.get(line, 0)) for each, rest in rests.items()),
        *((each, -rests[each].amount_for_nothing) for each in hers if each.former_booker == payer),
        *((each, -rests[each].amount) for each in hers),
    ]
    parts = Counter[Taking]()
    for taking, most in claims:
        left = min(purchase.at_door - parts.total(), -rests[taking].amount - parts[taking])
        parts[taking] += max(min(most, left), 0)
    return dict(reversed((+parts).items()))


def moved_purchases(takings: Iterable[Taking]) -> set[str]:
    """Return the ids of the paid gifts that have left a bill, given that bill's takings."""
    undos = (each for each in takings if each.follows_gift and each.amount < 0)
    return {line for each in undos for line in each.by_purchase}


def move_takings(
    source: Purchase, target: Purchase, by: User | None, *, payer: FormerBooker | None = None
) -> None:
    """Put what was taken for a purchase on another party's. Call it with the event locked.

    Each part is undone, and added again with its time, taker and method, so no cash box changes.
    """
    for taking, amount in takings_for(source, payer).items():
        same = {"method": taking.method, "original_id": taking.first_id, "follows_gift": True}
        undo = new_taking(source.booking, -amount, by, **same)
        undo.kind, undo.undoes_part_of = Taking.Kind.UNDONE, taking
        add_taking(split_over(undo, [(source, -amount)]))
        again = new_taking(target.booking, amount, taking.by, at=taking.at, **same)
        add_taking(split_over(again, [(target, amount)]))
