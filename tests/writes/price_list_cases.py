from uuid import uuid4

from bookings.payments.models import Account
from bookings.payments.promos import add_promo
from core.crypto import digest
from tests.writes import Write

PACKAGES = ("bookings.price_lists",)
ONLY_READ = ["/manage/e/<event_id>/order-totals/"]
API, PAGE = "/api/v1/events/<event_id>/price-list/", "POST /manage/e/<event_id>/price-list/"


def writes(scene):
    tickets, ids = {"tickets": [{"name": "Seat", "price": 2000}]}, {"event_id": scene.coming.pk}
    yield Write(f"PUT {API}", "Seat ($20)", tickets, ids)
    scene.send("PUT", f"events/{scene.coming.pk}/price-list/", **tickets)
    yield Write(f"DELETE {API}", "back to one price", {}, ids)
    yield Write(PAGE, "Seat ($20)", {"ticket-name": "Seat", "ticket-price": "20"}, ids)
    scene.send("PUT", f"events/{scene.coming.pk}/price-list/", **tickets)
    yield Write(PAGE, "back to one price", {"one_price": ""}, ids)
    yield Write("POST /manage/e/<event_id>/questions/", "the questions", {"0-text": "Meal?"})
    gift = {"id": str(uuid4()), "name": "Zed", "email": "zed@example.com"}
    Account.objects.update(for_door_nights=False)  # The scene's account has no key to pay with.
    yield Write("POST /e/<event_id>/give/", "a gift of $50", gift | {"donation": "50"})
    yield Write("POST /api/v1/events/<event_id>/gifts/", "a gift of $50", gift | {"amount": 5000})


def on_her_order(scene):
    """Yield the writes on a ticket with a bill. Their views are in `bookings.reservations`."""
    buyer, order = scene.buyer, "POST /ticket/<key>/order/"
    dinner = {f"extra-{scene.benefit.dinner.pk.hex}": 2}
    yield Write(order, "2 × Dinner", {"add": "", "id": str(uuid4()), **dinner})
    yield Write(order, "a gift of $10", {"give_up": buyer.purchases.last().pk})
    answer = {f"{buyer.own_ticket.pk.hex}-{digest('Q')[:8]}": "A"}
    yield Write("POST /ticket/<key>/answers/", "answers of Eve", answer)
    add_promo(scene.cast.venue, "HALF", percent_off=50)
    ids = {"key": scene.benefit.books("Zed").own_ticket.key}
    code = {"use_code": "", "code": "half"}
    yield Write("POST /ticket/<key>/change/", "promo code for Zed", code, ids)
