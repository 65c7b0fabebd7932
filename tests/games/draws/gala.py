"""Set up a benefit with a 50/50, baskets and door prizes, and draw for them."""

from contextlib import contextmanager
from unittest.mock import patch
from uuid import uuid4

from bookings.products.models import Extra
from bookings.reservations.checkin import check_in
from bookings.reservations.orders import Order
from bookings.reservations.sales import sell
from games.draws import drawing, editing, odds
from games.draws.chances import Bowl
from games.draws.pasting import Gift
from games.draws.placing import place_chances
from tests.bookings.price_lists.benefit import Benefit


@contextmanager
def picking(number):
    """Have each draw take this chance, counting from 0 in the order of booking. -1 is the last."""
    with patch.object(odds.secrets, "randbelow", lambda total: number % total):
        yield


class Gala(Benefit):
    """It also has three baskets at $2 a chance, and three door prizes."""

    def __init__(self, cast, event=None, text=lambda plain: plain):
        super().__init__(cast, event)
        self.host, self.manage = cast.host.user, f"/manage/e/{self.event.pk}/"
        gifts = [Gift(text(each), text("Rose"), text("Nice")) for each in ("Spa", "Golf", "Tea")]
        self.baskets = editing.add_raffle(self.event, text("Baskets"), None, gifts)
        self.spa, self.golf, self.tea = self.baskets.prizes.all()
        gifts = [Gift(text(each), text("Joe")) for each in ("Wine", "Candle", "Mug")]
        self.wine, self.candle, self.mug = editing.add_prizes(self.event, gifts)
        self.one = Extra(name="Basket ticket", price=200, raffle=self.baskets, chances=1)
        self.save(extras=[self.dinner, self.chances, self.one])

    def comes(self, name, people=1, chances=0, baskets=0):
        """Book a party, check it in, and sell it chances for cash."""
        booking = self.books(name, people, self.regular)
        check_in(booking.tickets.all())
        self.sells(booking, chances, baskets)
        return booking

    def sells(self, booking, chances=0, baskets=0, paid_by="cash"):
        if chances or baskets:
            extras = ((self.chances.pk, chances), (self.one.pk, baskets))
            order = Order(extras=tuple(each for each in extras if each[1]))
            sell(booking, order, id=uuid4(), paid_by=paid_by, by=self.host)

    def places(self, booking, **counts):
        wanted = {getattr(self, name).pk: count for name, count in counts.items()}
        place_chances(booking, self.baskets, wanted)

    def draws(self, raffle=None, prize=None, **more):
        return drawing.draw(
            self.event, raffle, prize and prize.pk, id=uuid4(), by=self.host, **more
        )

    def again(self, draw):
        return drawing.draw_again(draw, id=uuid4(), by=self.host)

    def undoes(self, draw):
        drawing.undo_draw(draw, by=self.host)

    def weights(self, basket):
        return {each.player.name: each.weight for each in Bowl(self.baskets).stakes(basket)}


def chances_in(draw):
    return {each.player.name: each.chances for each in draw.entries.all()}
