"""Add a volunteer, a sale and a counted cash box to the scene that every route is tried on."""

from uuid import uuid4

from bookings.door.cash_boxes import count_box
from bookings.door.volunteers import add_volunteer
from bookings.reservations.sales import sell

PARTS_OF_ROUTES = (
    *("/bills/", "/bill/", "/scan/", "/sales/", "/free-chances/", "/purchases/", "/spare-money/"),
    *("/supporters/", "/volunteers/", "/cash-boxes/"),
)


def ids_for_the_door(scene, of_the_benefit):
    """Return the ids for the door's routes, by a part of each route."""
    benefit, sale = scene.benefit, uuid4()
    scene.volunteer, key = add_volunteer(benefit.event, scene.text("Val"), id=uuid4())
    sell(scene.buyer, benefit.order(chances=1), id=sale, paid_by="cash", by=scene.volunteer.user)
    count_box(scene.volunteer.box, 400, id=uuid4(), checks=0, by=scene.cast.host.user)
    ids = of_the_benefit | {
        "key": key,
        "sale_id": sale,
        "volunteer_id": scene.volunteer.pk,
        "box_id": scene.volunteer.box_id,
    }
    return dict.fromkeys(("/door/<key>/", *PARTS_OF_ROUTES), ids)


def more_pages(scene):
    """Return the door's pages that no plain visit to a route leads to, each with its variant."""
    manage, owner = f"/manage/e/{scene.benefit.event.pk}/", scene.cast.owner.browser
    hers, bill = scene.path("/door/<key>/"), f"bills/{scene.buyer.pk}/"
    too_much = {"take": "", "pay-id": uuid4(), "pay-amount": "900", "pay-method": "cash"}
    return {
        "of a benefit": owner.get(manage, {"name": "Eve"}),
        "overpaid": owner.post(manage + bill, too_much),
        "with no booking": owner.get(f"{manage}bills/new/", {"name": scene.text("Sue")}),
        "of a volunteer": owner.get(hers + bill),
        "new": owner.post(f"{manage}volunteers/", {"id": uuid4(), "name": scene.text("Wyn")}),
        "unknown link": owner.get("/door/none/"),
    }
