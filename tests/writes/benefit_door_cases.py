from uuid import uuid4

from bookings.reservations.sales import sell
from tests.cast import Person
from tests.writes import Write

PACKAGES = ("bookings.door",)
ONLY_READ = [
    "/door/<key>/taken/",
    "/manage/e/<event_id>/cash-boxes/",
    # A scan is posted only to keep the ticket's key out of the address.
    "POST /door/<key>/scan/",
    "POST /manage/e/<event_id>/scan/",
    "POST /door/<key>/",  # Each of its forms is sent to a route of its own.
]
MANAGE, HERS = "POST /manage/e/<event_id>/", "POST /door/<key>/"
EVENT, BOOKING = "/api/v1/events/<event_id>/", "/api/v1/bookings/<booking_id>/"
BILL = "bills/<booking_id>/"


def writes(scene):
    for some in (on_a_bill, by_a_volunteer, sales_by_api, volunteers, cash_boxes):
        yield from some(scene)


def new_id():
    return {"id": str(uuid4())}


def payment(amount, button=""):
    return {"take": button, "pay-id": uuid4(), "pay-amount": amount, "pay-method": "check"}


def sale(scene):
    dinners = {f"sale-{scene.benefit.dinner.pk.hex}": 2}
    return {"sell": "", "sale-id": uuid4(), "sale-method": "cash", **dinners}


def overpaid(scene):
    """Have Eve pay $3 more than she owes."""
    scene.benefit.takes(scene.buyer, scene.buyer.owed + 300)


def with_spare_money_and_a_debt(scene):
    overpaid(scene)
    sell(scene.buyer, scene.benefit.order(dinners=1), id=uuid4())


def volunteer_of(scene):
    """Return someone who is not signed in, and whose steps the log gives to the volunteer."""
    person = Person()
    assert person.browser
    assert person._api
    person.user = scene.volunteer.user
    return person


def on_a_bill(scene):
    route, ids, benefit = MANAGE + BILL, scene.values_for("/bills/"), scene.benefit
    yield Write(route, "Took $4 from Eve", payment("4"))
    owed = scene.buyer.owed
    yield Write(route, "a gift of $3", payment((owed + 300) / 100, "gift:300"))
    yield Write(route, "2 × Dinner ($24)", sale(scene))
    free = {"give": "", "free-id": uuid4(), "free-raffle": benefit.raffle.pk, "free-count": 2}
    yield Write(route, "2 × a free chance in 50/50", free)
    yield Write(route, "bill of Eve to a check", {"step": ids["sale_id"], "was": "check"})
    yield Write(route, "Undid taking $5 from Eve", {"undo": ids["sale_id"]})
    yield Write(route, "Took off Eve’s bill: 1 × Dinner", {"purchase": ids["purchase_id"], "to": 0})
    yield Write(route, "Checked in Eve", {"here": scene.buyer.pk})
    overpaid(scene)
    yield Write(route, "a gift of $3", {"keep": 300, **new_id()})
    with_spare_money_and_a_debt(scene)
    yield Write(route, "Put $3 of Eve’s money", {"use": ""})
    zed = benefit.books("Zed", ticket=benefit.regular)
    change = {"seat": zed.own_ticket.pk, "kind": benefit.early.pk}
    yield Write(route, "ticket of Zed to Early bird", change, {"booking_id": zed.pk})
    yield Write(f"{MANAGE}bills/new/", "Added Sue as a supporter", sale(scene) | {"name": "Sue"})


def by_a_volunteer(scene):
    her, eve = volunteer_of(scene), scene.buyer
    yield Write(f"{HERS}steps/", "Checked in Eve", {"here": eve.pk}, person=her)
    yield Write(f"{HERS}steps/", "from Eve", {"cash": f"{eve.pk}:{eve.owed}"}, person=her)
    undo = {"no_cash": f"{eve.pk}:{eve.takings.get(by=her.user).pk}"}
    yield Write(f"{HERS}steps/", "Undid taking $5 from Eve", undo, person=her)
    walk_in = {"name": "Pat", "kind": scene.benefit.regular.pk}
    yield Write(f"{HERS}walk-in/", "Let in Pat", walk_in, person=her)
    yield Write(HERS + BILL, "Took $4 from Eve", payment("4"), person=her)
    body = sale(scene) | {"name": "Sue"}
    yield Write(f"{HERS}bills/new/", "Added Sue as a supporter", body, person=her)


def sales_by_api(scene):
    benefit = scene.benefit
    yield Write(f"POST {EVENT}supporters/", "Added Sue as a supporter", new_id() | {"name": "Sue"})
    yield Write(f"POST {BOOKING}sales/", "a gift of $7", new_id() | {"donation": 700})
    yield Write(f"POST {BOOKING}sales/<sale_id>/undo/", "Undid taking $5 from Eve")
    free = new_id() | {"raffle": str(benefit.raffle.pk), "count": 2}
    yield Write(f"POST {BOOKING}free-chances/", "2 × a free chance", free)
    yield Write(f"PATCH {BOOKING}purchases/<purchase_id>/", "Took off Eve’s bill", {"quantity": 0})
    overpaid(scene)
    yield Write(f"POST {BOOKING}spare-money/keep/", "a gift of $3", new_id() | {"amount": 300})
    with_spare_money_and_a_debt(scene)
    yield Write(f"POST {BOOKING}spare-money/use/", "Put $3 of Eve’s money")


def volunteers(scene):
    page, api = f"{MANAGE}volunteers/<volunteer_id>/", f"{EVENT}volunteers/<volunteer_id>/"
    for route in (f"{MANAGE}volunteers/", f"POST {EVENT}volunteers/"):
        yield Write(route, "Gave Wyn a volunteer’s link", new_id() | {"name": "Wyn"})
    yield Write(page, "a new link for the volunteer Val", {"new_link": scene.volunteer.link_mark})
    yield Write(page, "Revoked the link of the volunteer Val", {"revoke": ""})
    yield Write(page, "name to Valerie", {"save": "", "name": "Valerie"})
    yield Write(f"PATCH {api}", "name to Valerie", {"name": "Valerie"})
    yield Write(f"POST {api}link/", "a new link for the volunteer Val")
    yield Write(f"DELETE {api}link/", "Revoked the link of the volunteer Val")


def cash_boxes(scene):
    page, api = f"{MANAGE}cash-boxes/<box_id>/", f"{EVENT}cash-boxes/<box_id>/"
    yield Write(page, "box of Val started with $50", {"start": "", "starting_cash": "50"})
    yield Write(page, "box of Val, which was $2 over", {"count": "", "cash": "7", **new_id()})
    yield Write(f"PATCH {api}", "box of Val started with $50", {"starting_cash": 5000})
    yield Write(f"POST {api}counts/", "which was $2 short", new_id() | {"cash": 300})
