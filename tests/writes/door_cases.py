from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.events.models import Event
from bookings.reservations import checkin, floods
from bookings.reservations.booking import book, cancel
from bookings.reservations.party import Party
from bookings.reservations.takings import give_back
from bookings.reservations.walk_ins import admit_newcomer
from core.players.matching import player_for
from tests.cast import party
from tests.writes import Write
from tests.writes.price_list_cases import on_her_order

PACKAGES = ("bookings.reservations", "bookings.rosters", "league.reports")
ONLY_READ = [
    "/manage/e/<event_id>/summary/",
    "/ticket/<key>/calendar.ics",
    "/ticket/<key>/receipt/",
    "/manage/e/<event_id>/guests.<kind>",
    "/manage/e/<event_id>/money/",
    "/manage/e/<event_id>/raised/",
    "/manage/e/<event_id>/raised.<kind>",
    "/manage/e/<event_id>/money.<kind>",
    "/manage/v/<slug>/report/",
    "/manage/v/<slug>/report.<kind>",
    # These two have forms, but each is sent to a route of its own.
    "POST /manage/e/<event_id>/",
    "POST /manage/e/<event_id>/bookings/",
]
MANAGE, API = "POST /manage/e/<event_id>/", "POST /api/v1/events/<event_id>/"
BOOKING_PAGE, BOOKING_API = (
    "POST /manage/booking/<booking_id>/",
    "POST /api/v1/bookings/<booking_id>/",
)
ZED = {"name": "Zed", "email": "zed@example.com", "nonce": "abc"}


def writes(scene):
    for some in (at_the_door, bookings, on_a_ticket, lists, on_her_order):
        yield from some(scene)


def ana(scene):
    """Make the coming night cost $5, and return Ana's booking of two seats."""
    Event.objects.filter(pk=scene.coming.pk).update(entry="door", price=500)
    return scene.coming.bookings.get(name="Ana")


def waiting(scene):
    Event.objects.filter(pk=scene.coming.pk).update(seats=8)
    return book(scene.coming, party("Zed"), waitlist=True)


def offered(scene):
    booking = waiting(scene)
    cancel(ana(scene))
    return booking


def paid_and_cancelled(scene):
    checkin.mark_paid(ana(scene).tickets.all(), 500)
    return cancel(ana(scene))


def at_the_door(scene):
    door, ticket = f"{MANAGE}door/", "PATCH /api/v1/tickets/<ticket_id>/"
    yield Write(door, "Checked in Ana, Anaa", {"here": ana(scene).pk})
    checkin.check_in(ana(scene).tickets.all())
    yield Write(door, "Undid checking in Ana, Anaa", {"away": ana(scene).pk})
    yield Write(door, "Took $10 from Ana, Anaa", {"paid": ana(scene).pk})
    checkin.mark_paid(ana(scene).tickets.all(), 500)
    yield Write(door, "Undid taking $10 from Ana", {"unpaid": ana(scene).pk})
    checkin.give_free(ana(scene).tickets.all())
    yield Write(door, "Undid making it free for Ana", {"unpaid": ana(scene).own_ticket.pk})
    yield Write(door, "Gave $10 back to Ana", {"give_back": paid_and_cancelled(scene).pk})
    taking = give_back(paid_and_cancelled(scene))
    yield Write(door, "Undid giving $10 back", {"not_given_back": f"{ana(scene).pk}:{taking.pk}"})
    paid_and_cancelled(scene)
    yield Write(f"{BOOKING_API}give-back/", "Gave $10 back to Ana")
    check = {"id": str(uuid4()), "amount": 300, "method": "check"}
    yield Write(f"{BOOKING_API}takings/", "Took $3 from Eve", check)
    yield Write(f"{BOOKING_API}takings/<taking_id>/undo/", "Undid taking $47 from Eve")
    ana(scene)
    yield Write(ticket, "Took $5 from Ana", {"paid": True})
    yield Write(ticket, "Made it free for Ana", {"free": True})
    yield Write(ticket, "Checked in Ana", {"checked_in": True})
    yield Write(ticket, "to Anna", {"name": "Anna"})
    unnamed = book(scene.coming, party("Zed", 2)).tickets.last()
    yield Write(door, "to Bea", {f"name-{unnamed.pk}": "Bea"})
    yield Write(f"{BOOKING_API}check-in/", "Checked in Ana, Anaa")
    for start in (MANAGE, API):
        yield Write(f"{start}check-in/", "Checked in 8 people")
    at = checkin.check_in(checkin.guest_list(scene.coming))
    yield Write(f"{MANAGE}check-in/", "Undid checking in 8 people", {"undo": at.isoformat()})
    for route in (f"{MANAGE}walk-in/", f"{API}walk-ins/"):
        yield Write(route, "Let in Pat", {"name": "Pat"})
    yield Write(
        f"{MANAGE}walk-in/", "Let in Pat", {"arrive": player_for(scene.cast.venue, "Pat").pk}
    )
    pat = admit_newcomer(scene.coming, "Pat").booking
    yield Write(f"{MANAGE}walk-in/", "Removed the walk-in Pat", {"remove": pat.pk})


def bookings(scene):
    yield Write("POST /e/<event_id>/", None, ZED, person=scene.cast.nobody)
    for route in ("POST /e/<event_id>/", f"{MANAGE}bookings/new/"):
        yield Write(route, "Booked 1 seat for Zed", ZED)
        book(scene.coming, Party("Zed", "typo@example.com"), form_id="abc")
        yield Write(route, "Corrected Zed’s booking", ZED | {"correct": ""})
    yield Write(f"{API}bookings/", "Booked 1 seat for Zed", ZED)
    yield Write("PATCH /api/v1/bookings/<booking_id>/", "Added 2 seats to Ana’s", {"seats": 4})
    for step, says, prepare in [
        ("cancel", "Canceled Ana’s booking of 2 seats", ana),
        ("restore", "Restored Ana’s booking", paid_and_cancelled),
        ("seat", "Seated Zed", waiting),
    ]:
        yield Write(BOOKING_PAGE, says, {step: ""}, {"booking_id": prepare(scene).pk})
        yield Write(f"{BOOKING_API}{step}/", says, ids={"booking_id": prepare(scene).pk})
    yield Write(BOOKING_PAGE, "Made it free for Ana", {"free": ""})
    yield Write(f"{BOOKING_API}accept/", "Said yes for Zed", ids={"booking_id": offered(scene).pk})
    hers, clear = [str(scene.values["booking_id"])], f"{MANAGE}bookings/clear/"
    yield Write(clear, "as made up: Ana", {"clear": "", "shown": hers, "ticked": hers})
    yield Write(clear, "as real: Ana", {"shown": hers})
    floods.vouch_for(scene.coming, hers)
    yield Write(clear, "Undid marking these bookings as real: Ana", {"doubt": ""})
    yield Write(f"{API}suspects/", "as made up: Ana", {"made_up": hers})
    letter = {"audience": "booked", "subject": "Parking", "body": "Use the back lot."}
    for route in (f"{MANAGE}write/", f"{API}messages/"):
        yield Write(route, "Sent “Parking” to 4 addresses", letter)
    yield Write("POST /tickets/", None, {"email": "ana@example.com"}, person=scene.cast.nobody)


def on_a_ticket(scene):
    change, answer = "POST /ticket/<key>/change/", "POST /ticket/<key>/answer/"
    own, guest = ana(scene).tickets.all()
    names = {"party": "", own.pk.hex: "Ana"}
    for route, says, body in [
        (change, "to Bea", names | {guest.pk.hex: "Bea"}),
        (change, "Added 1 seat to Ana’s", names | {"add": uuid4()}),
        (change, "Gave up 1 seat of Ana’s", names | {"drop": guest.pk}),
        (change, "Gave up 1 seat of Ana’s", names | {"drop_ticked": "", "ticked": guest.pk}),
        (change, "Handed a booked seat to Sub", {"hand_over": "", "name": "Sub"}),
        (answer, "Canceled Ana’s booking", {"no": ""}),
    ]:
        yield Write(route, says, body)
        yield Write(route, None, body, person=scene.cast.nobody)
    for step, says in [("yes", "Said yes for Zed"), ("decline", "Canceled Zed’s")]:
        yield Write(answer, says, {step: ""}, {"key": offered(scene).own_ticket.key})
    unnamed = book(scene.coming, party("Zed", 2)).tickets.last()
    body = {"name_me": "", unnamed.pk.hex: "Bea"}
    yield Write("POST /ticket/<key>/", "to Bea", body, {"key": unnamed.key})


def lists(scene):
    yield Write("POST /ticket/<key>/going/", None, {"show": ""})
    yield Write(f"{MANAGE}import/", "Uploaded a guest list", {"names": "Xi Lund\nYo Moss"})
    yield Write(f"{MANAGE}import/<upload_id>/", "People added: 1.")
    file = SimpleUploadedFile("list.csv", b"Xi Lund\nYo Moss")
    yield Write(f"{API}guest-list/", "People added: 2.", {"file": file}, is_multipart=True)
    invitations = f"{MANAGE}invitations/"
    yield Write(invitations, "Invited 1 person", {"invite": "", "people": "xi@example.com"})
    yield Write(
        invitations, "Withdrew an invitation", {"withdraw": scene.coming.invitations.get().pk}
    )
