"""Put a party's chances toward the baskets that it wants."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.products.models import Raffle
from bookings.reservations.models import Booking
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.draws import log_actions
from games.draws.chances import Bowl, Holding
from games.draws.editing import lock_raffle
from games.draws.models import Placement


def placed_by(holding: Holding) -> Counter[UUID]:
    """Return how many of a party's chances are on each basket that is left, by its id."""
    counts = Counter[UUID]()
    for each, part in holding.covered(holding.to_place):
        counts[each.prize_id] += part
    return +counts


@transaction.atomic
def place_chances(
    booking: Booking, raffle: Raffle, wanted: Mapping[UUID, int], *, by: User | None = None
) -> None:
    """Set how many of a party's chances are on each basket that is left. The rest are loose.

    She may place chances that she will pay for at the door. They count once they are paid for.
    """
    _event, raffle = lock_raffle(raffle)
    bowl, counts = Bowl(raffle, only=booking), +Counter(wanted)
    holding = bowl.holdings.get(booking.pk, Holding())
    if counts.keys() - {each.pk for each in bowl.baskets_left}:
        reason = _("One of those baskets has been drawn or removed. Please choose again.")
        raise Refused("already_drawn", reason)
    if counts.total() > holding.to_place:
        reason = ngettext(
            "That adds up to %(total)s, and you have %(count)s chance.",
            "That adds up to %(total)s, and you have %(count)s chances.",
            holding.to_place,
        )
        figures = {"total": counts.total(), "count": holding.to_place}
        raise Refused("too_few_chances", reason % figures)
    if counts == placed_by(holding):
        return
    # Her older placements count for more, so they are the ones that are kept.
    for each in holding.open:
        each.count = min(each.count, counts[each.prize_id])
        counts[each.prize_id] -= each.count
    Placement.objects.bulk_update(holding.open, ["count"])
    booking.placements.filter(count=0).delete()
    Placement.objects.bulk_create(
        Placement(booking=booking, prize_id=pk, count=count, won_before=len(bowl.won))
        for pk, count in (+counts).items()
    )
    record(by, log_actions.PLACED, booking, name=booking, what=raffle.name)
