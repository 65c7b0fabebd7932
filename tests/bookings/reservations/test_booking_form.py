"""Test the booking form on an event's page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.events.inviting import invite
from bookings.reservations.booking import book
from core.outbox.runner import run_due
from tests.cast import party

ANA = {"name": "Ana", "email": "ana@example.com", "seats": 1, "nonce": "abc"}


def send(cast, event, **fields):
    return cast.nobody.sends(event.get_absolute_url(), ANA, **fields)


def test_a_double_click_or_the_back_button_books_once(cast, mailoutbox):
    event = cast.event()
    assert ["You’re in" in send(cast, event, seats=3) for _ in range(2)] == [True, True]
    assert "already have a seat" in send(cast, event, seats=3, nonce="a page loaded again")
    assert [each.seats for each in event.bookings.all()] == [3]


@pytest.mark.parametrize("fixed", [{"name": "Anna"}, {"email": "anna@example.com"}, {"seats": 2}])
def test_going_back_to_fix_a_typo_corrects_the_booking(cast, fixed):
    event = cast.event(seats=2)
    send(cast, event)
    link = event.bookings.get().get_absolute_url()
    assert "Is this a correction?" in send(cast, event, **fixed)
    send(cast, event, correct="", **fixed)
    send(cast, event, correct="", **fixed)
    assert event.bookings.values(*fixed).get() == fixed
    assert cast.venue.players.count() == event.bookings.get().seats
    assert (cast.nobody.browser.get(link).status_code == 404) == ("email" in fixed)


def test_going_back_to_book_for_someone_else_does(cast):
    event = cast.event()
    send(cast, event)
    send(cast, event, name="Bo", email="bo@example.com")
    send(cast, event, name="Cy", another="")
    assert event.bookings.count() == 3


def test_guests_names_may_come_later_from_their_own_links(cast):
    event = cast.event()
    send(cast, event, seats=3, guests="Bo")
    _, bo, unnamed = event.bookings.get().tickets.all()
    assert (bo.player.name, unnamed.player.name) == ("Bo", "Guest of Ana")
    for ticket in (bo, unnamed):
        cast.nobody.sends(ticket.get_absolute_url(), {ticket.pk.hex: "Cy", "name_me": ""})
    assert sorted(cast.venue.players.values_list("name", flat=True)) == ["Ana", "Bo", "Cy"]


def test_answers_reach_staff(cast):
    event = cast.event(questions=["Any allergies?"])
    send(cast, event, **{"answer-0": "Nuts <b>"})
    assert "Any allergies? <b>Nuts &lt;b&gt;" in cast.host.sees(f"/manage/e/{event.pk}/bookings/")


def test_a_party_past_the_largest_is_told_so_and_keeps_what_it_typed(cast):
    event = cast.event(largest_party=2)
    page = send(cast, event, guests="Bo\nCy")
    assert "at most 2 seats" in page
    assert "Bo\nCy" in page
    assert not event.bookings.exists()


def test_a_party_that_does_not_fit_is_offered_the_waitlist(cast):
    event = cast.event(seats=4, booked=2)
    assert "Join the waitlist as one party" in send(cast, event, seats=3)
    assert "You are first in line" in send(cast, event, seats=3, waitlist="")


@pytest.mark.parametrize(
    ("plan", "says", "code"),
    [
        ({"booking_opens_at": 1}, "Booking opens soon", "booking_closed"),
        ({"booking_closes_at": -1}, "Booking has closed", "booking_closed"),
        ({"booking_url": "https://example.com/x"}, "Get tickets", "booked_elsewhere"),
    ],
)
def test_our_form_is_off_but_staff_take_a_telephone_booking(cast, plan, says, code):
    plan = {
        name: timezone.now() + timedelta(days=value) if isinstance(value, int) else value
        for name, value in plan.items()
    }
    event = cast.event(**plan)
    page = send(cast, event)
    assert (says in page, "Book my seat" in page) == (True, False)
    assert cast.nobody.post(f"events/{event.pk}/bookings/", ANA).json()["code"] == code
    cast.host.sends(f"/manage/e/{event.pk}/bookings/new/", name="Bo", seats=2, note="555 0100")
    assert list(event.bookings.values_list("name", "email", "seats")) == [("Bo", "", 2)]


def test_an_invitation_opens_the_night_and_books_one_party(cast, mailoutbox):
    event = cast.event(visibility="invitation")
    assert cast.nobody.browser.get(event.get_absolute_url()).status_code == 404
    assert cast.nobody.post(f"events/{event.pk}/bookings/", ANA).status_code == 404
    for _ in range(2):
        cast.manager.sends(
            f"/manage/e/{event.pk}/invitations/", invite="", people="ana@example.com"
        )
    run_due()
    link = event.invitations.get().get_absolute_url()
    assert [link in each.body for each in mailoutbox] == [True]
    cast.nobody.sends(link, ANA)
    cast.nobody.sends(link, ANA, name="Bo", nonce="other")
    assert [each.name for each in event.bookings.all()] == ["Ana"]


def test_an_invitation_opens_no_other_night(cast):
    (key,) = (each.key for each in invite(cast.event(visibility="invitation"), [("Ana", "")]))
    other = cast.event(visibility="invitation")
    assert (
        cast.nobody.browser.get(f"{other.get_absolute_url()}?invitation={key}").status_code == 404
    )


def test_send_my_ticket_again_needs_only_her_address(cast, mailoutbox, online):
    booking = book(cast.event(), party("Ana"))
    run_due()
    mailoutbox.clear()
    for email in ("ANA@example.com", "ana@example.com", "nobody@example.com"):
        page = cast.nobody.sends("/tickets/", email=email)
        assert booking.own_ticket.key not in page
    run_due()
    assert [booking.get_absolute_url() in each.body for each in mailoutbox] == [True]


@pytest.mark.parametrize(
    ("seats", "typed", "guests"),
    [
        (3, "ana  reyes\nBo\nCy", ["Bo", "Cy"]),
        (3, "Bo, Ana, Cy", ["Bo", "Cy"]),
        (1, "Reyes, Ana\nBo", ["Bo"]),
        (2, "Ana Lund", ["Ana Lund"]),
        (1, "Smith, Mary", ["Smith, Mary"]),
        (3, "Smith, Mary; Lund, Bo", ["Smith, Mary", "Lund, Bo"]),
        (2, "De La Cruz, Mary Ann", ["De La Cruz, Mary Ann"]),
        (1, "Bo Lund, Cy Moss", ["Bo Lund", "Cy Moss"]),
    ],
)
def test_the_names_make_the_party_that_she_means(cast, seats, typed, guests):
    event = cast.event()
    send(cast, event, name="Ana Reyes", seats=seats, guests=typed)
    assert event.bookings.get().guest_names == guests


def test_more_names_than_the_seats_that_she_chose_are_queried(cast):
    event = cast.event()
    assert "You chose 3 seats" in send(cast, event, seats=3, guests="Bo\nCy\nDi")
    assert not event.bookings.exists()


@pytest.mark.parametrize("by_staff", [False, True])
def test_going_back_to_a_page_that_was_fetched_again_still_corrects(cast, by_staff):
    event = cast.event()
    person = cast.host if by_staff else cast.nobody
    path = f"/manage/e/{event.pk}/bookings/new/" if by_staff else event.get_absolute_url()
    person.sends(path, ANA, email="ana@exmaple.com")
    assert "Is this a correction?" in person.sends(path, ANA, nonce="fresh")
    for _ in range(2):
        person.sends(path, ANA, nonce="fresh", correct="")
    assert event.bookings.get().email == "ana@example.com"


def test_a_namesake_on_another_phone_corrects_nobodys_booking(cast):
    event = cast.event()
    send(cast, event)
    fields = {"email": "other@example.com", "nonce": "hers", "correct": ""}
    cast.outsider.sends(event.get_absolute_url(), ANA, **fields)
    assert event.bookings.count() == 2
