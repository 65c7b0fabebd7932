"""Mark the raffle tickets that have been in a draw, whose money stays if their buyer cancels."""

from collections.abc import Sequence

from bookings.products.models import Raffle
from bookings.reservations.models import STANDING, Booking
from bookings.reservations.saving import follow_bill
from games.draws.models import Draw
from games.draws.odds import Stake


def spend_chances(made: Draw, stakes: Sequence[Stake]) -> None:
    """Mark all that a split's pot holds, or the paid tickets of each party in a basket's draw."""
    if made.raffle:
        lines = made.raffle.purchases.filter(drawn_at=None).standing()
        if made.prize:
            lines = lines.filter(booking__in=[e.ticket.booking_id for e in stakes if e.ticket])
        paid = [each.pk for each in lines if each.received and each.paid_chances]
        made.raffle.purchases.filter(pk__in=paid).update(drawn_at=made.at)


def unspend_chances(raffle: Raffle | None) -> None:
    """Take the mark off tickets that were only in draws that are undone.

    A party that has canceled since then gets their money back, as it would have with no draw.
    """
    if raffle:
        lines = raffle.purchases.exclude(drawn_at=None)
        if latest := Draw.objects.filter(raffle=raffle).standing().last():
            lines = lines.filter(drawn_at__gt=latest.at)
        parties = Booking.objects.filter(pk__in=lines.values("booking"))
        ended = list(parties.exclude(status__in=STANDING))
        lines.update(drawn_at=None)
        for booking in ended:
            follow_bill(booking)
