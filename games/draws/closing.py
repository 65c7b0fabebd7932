"""Close a raffle that has nothing left to win, and open it again when it has.

Nobody should pay for a chance after the draw, so unpaid tickets come off their bills as it closes.
"""

from bookings.products.models import Raffle
from bookings.reservations.models import HOLDING_STOCK, Purchase
from bookings.reservations.orders import save_purchases
from bookings.reservations.sales import reduce_purchase
from bookings.reservations.saving import follow_bill
from bookings.reservations.stock import Stock
from bookings.reservations.takings import use_spare_money
from core.accounts.models import User
from core.audit.recording import record
from games.draws import log_actions
from games.draws.lookups import still_to_draw
from games.draws.models import Draw, Lapse


def close_or_reopen(raffle: Raffle | None, *, by: User | None) -> None:
    """Bring `is_closed` into line with the raffle's draws. Call it with the event locked."""
    if raffle is None:
        return
    is_drawn = Draw.objects.filter(raffle=raffle).standing().exists()
    is_over = is_drawn and not still_to_draw(raffle.event, raffle).exists()
    if is_over == raffle.is_closed:
        return
    if is_over:
        _take_off_unpaid_tickets(raffle, by)
    raffle.is_closed = is_over
    raffle.save(update_fields=["is_closed"])
    if not is_over:
        _put_back_unpaid_tickets(raffle, by)


def _take_off_unpaid_tickets(raffle: Raffle, by: User | None) -> None:
    """Take off those that are not paid for in full. A part payment is then to be given back."""
    for line in raffle.purchases.filter(booking__status__in=HOLDING_STOCK, price__gt=0):
        if unpaid := line.quantity - line.paid_quantity:
            reduce_purchase(line, line.quantity - unpaid, by=by)
            Lapse.objects.create(purchase=line, quantity=unpaid)


def _put_back_unpaid_tickets(raffle: Raffle, by: User | None) -> None:
    """Add them to their bills again at the same price, as far as their limits allow."""
    lapses, stock = Lapse.objects.filter(purchase__raffle=raffle), Stock(raffle.event)
    for lapse in lapses.select_related("purchase__booking__event__venue"):
        old, booking = lapse.purchase, lapse.purchase.booking
        assert old.extra_id
        left = stock.left(stock.extra(old.extra_id))
        count = lapse.quantity if left is None else min(lapse.quantity, left)
        if count and booking.stands and not booking.own_ticket.player.is_erased:
            same = ("kind", "extra_id", "name", "price", "raffle_id", "chances")
            new = Purchase(quantity=count, **{name: getattr(old, name) for name in same})
            save_purchases(booking, [new], by=by)
            stock.sold[old.extra_id] += count
            restored = {"name": booking, "count": count, "what": old.name}
            record(by, log_actions.TICKETS_RESTORED, booking, **restored)
            follow_bill(booking)
            if old.at_door > old.door_money:  # Her part payment has not been given back.
                use_spare_money(booking, by=by)
    lapses.delete()
