from django.urls import get_resolver

from operations.audit.wording import BUTTONS, DOWNLOADS, PAGES
from tests.cast import Person
from tests.league.scenes import signed_in

LOG = "/manage/v/tap-room/log/"


def deeds(cast):
    return [
        (each.by.email.split("@")[0], each.what, each.booking and each.booking.name)
        for each in cast.venue.deeds.order_by("pk")
    ]


def test_what_went_through_is_logged_with_who_did_it_and_what_was_refused_is_not(cast):
    event = cast.event(seats=2, booked=2, entry="door", price=500)
    ana, bo = event.bookings.order_by("name")
    cast.host.sends(f"/manage/e/{event.pk}/door/?since=1", paid=ana.own_ticket.pk)
    cast.host.sends(f"/manage/booking/{bo.pk}/", cancel="")
    cast.host.sends(f"/manage/e/{event.pk}/bookings/new/", name="")
    cast.host.sends(f"/manage/e/{event.pk}/night/start/")
    cast.host.sees(f"/manage/e/{event.pk}/guests.csv")
    Person(cast.manager.user).api("PATCH", f"events/{event.pk}/", {"seats": 9})
    cast.outsider.sends(f"/manage/booking/{ana.pk}/", cancel="")
    cast.owner.sends(
        "/manage/v/tap-room/staff/", member=cast.host.user.memberships.get().pk, remove=""
    )
    assert deeds(cast) == [
        ("host", "Took payment", "Ana Reyes"),
        ("host", "Cancelled a booking", "Bo Okafor"),
        ("host", "Downloaded the guest list", None),
        ("manager", "Change an event", None),
        ("owner", "Took host@example.com off the staff", None),
    ]
    assert "Took payment: Ana Reyes" in cast.owner.sees(LOG)
    signed_in(ana.email).post("me/erase/", {"email": ana.email})
    assert "Took payment: Former player" in cast.owner.sees(LOG)


def test_a_tokens_deeds_name_the_token_and_the_booking_and_a_strangers_are_none(cast):
    till, path = Person(cast.host.user, name="Till"), f"events/{cast.event().pk}/bookings/"
    cast.nobody.post(path, {"name": "Bo", "email": "bo@example.com"})
    (ticket,) = till.post(path, {"name": "Ana"}).json()["tickets"]
    till.api("PATCH", f"tickets/{ticket['id']}/", {"checked_in": True, "paid": False})
    assert deeds(cast) == [
        ("host", "Book a party", "Ana"),
        ("host", "Check in, Undo a payment", "Ana"),
    ]
    assert "with the token “Till”" in cast.owner.sees(LOG)


def test_every_page_that_it_has_words_for_exists():
    assert {*BUTTONS, *DOWNLOADS, *PAGES} <= set(get_resolver().reverse_dict)
