"""Test booking seats."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from bookings.reservations.models import Booking, Ticket
from core.outbox.runner import run_due

ANA = {"name": "Ana Reyes", "email": "ana@example.com"}


def book(person, event, party=ANA, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return person.post(f"events/{event.pk}/bookings/", party, headers=headers)


def seats_left(cast, event):
    return cast.nobody.get(f"events/{event.pk}/").json()["seats_left"]


def test_a_party_gets_a_ticket_each_and_one_mail(cast, mailoutbox):
    event = cast.event()
    response = book(cast.nobody, event, {**ANA, "guests": ["Bo", "Cy"]})
    assert response.status_code == 201
    assert (
        response.json().items() >= {"name": "Ana Reyes", "seats": 3, "status": "confirmed"}.items()
    )
    assert seats_left(cast, event) == 9
    run_due()
    (mail,) = mailoutbox
    assert (mail.to, mail.attachments[0].filename) == (["ana@example.com"], "bunco.ics")
    assert all(ticket.key in mail.body for ticket in Ticket.objects.all())


def test_a_guests_ticket_gives_away_no_other(cast):
    book(cast.nobody, cast.event(), {**ANA, "guests": ["Bo"]})
    booker, guest = Ticket.objects.all()
    assert guest.key in cast.nobody.browser.get(booker.get_absolute_url()).text
    assert booker.key not in cast.nobody.browser.get(guest.get_absolute_url()).text


def test_a_party_is_seated_whole_or_not_at_all(cast):
    event = cast.event(seats=4, booked=2)
    response = book(cast.nobody, event, {**ANA, "guests": ["Bo", "Cy"]})
    assert (response.status_code, response.json()["code"]) == (409, "sold_out")
    assert seats_left(cast, event) == 2


def test_a_repeated_request_books_once_even_for_the_last_seat(cast, mailoutbox):
    event = cast.event(seats=1)
    first, again = book(cast.nobody, event, key="k"), book(cast.nobody, event, key="k")
    assert (again.status_code, again.json()) == (201, first.json())
    run_due()
    assert len(mailoutbox) == 1


def test_a_key_cannot_fetch_someone_elses_booking(cast):
    event = cast.event()
    book(cast.nobody, event, key="k")
    response = book(cast.nobody, event, {**ANA, "name": "Bo"}, key="k")
    assert (response.status_code, response.json()["code"]) == (422, "idempotency_key_reused")


def test_a_second_booking_in_one_name_is_a_second_player(cast):
    event = cast.event()
    assert [book(cast.nobody, event).status_code for _ in range(2)] == [201, 201]
    night = cast.host.post(f"events/{event.pk}/night/", {"players": "booked"}).json()
    names = {seat["name"] for seat in night["tables"][0]["seats"] if seat}
    assert names == {"Ana Reyes", "Ana Reyes (2)"}


def test_only_staff_book_a_night_that_is_past(cast):
    event = cast.event(starts_at=timezone.now() - timedelta(days=1))
    assert book(cast.nobody, event).json()["code"] == "booking_closed"
    assert book(cast.host, event).status_code == 201


def test_the_start_of_play_closes_booking(cast):
    assert book(cast.nobody, cast.night().event).json()["code"] == "booking_closed"


def test_names_stay_text_in_mail(cast, mailoutbox):
    cast.venue.name = 'Zoë\'s "Bar", Ltd'
    cast.venue.save()
    book(cast.nobody, cast.event(), {**ANA, "name": "<b>O'Neil</b>\r\nBcc: x@example.com"})
    run_due()
    (mail,) = mailoutbox
    assert "You’re in, <b>O'Neil</b> Bcc: x@example.com!" in mail.body
    assert "<b>O" not in mail.alternatives[0].content
    assert mail.message()["Bcc"] is None


def test_links_in_mail_ignore_the_host_header(cast, mailoutbox, settings):
    settings.SERVED_AT = "http://192.0.2.7:8000"
    cast.nobody.post(f"events/{cast.event().pk}/bookings/", ANA, headers={"Host": "other.test"})
    run_due()
    assert "http://192.0.2.7:8000/ticket/" in mailoutbox[0].body


class TestTheForm:
    @pytest.fixture
    def post(self, cast):
        path = cast.event(seats=6).get_absolute_url()
        return lambda **fields: cast.nobody.browser.post(path, {**ANA, "nonce": "n", **fields})

    def test_keeps_what_was_typed_and_names_the_problem_beside_its_field(self, post):
        page = post(email="ana@", guests="Bo\nCy").text
        assert 'id="id_email_error" role="alert">This does not look like an email' in page
        assert all(typed in page for typed in ('value="Ana Reyes"', 'value="ana@"', "Bo\nCy"))
        assert not Booking.objects.exists()

    def test_says_how_many_seats_are_left_for_too_large_a_party(self, post):
        page = post(guests="a\nb\nc\nd\ne\nf").text
        assert 'id="id_guests_error" role="alert">Only 6 seats are left' in page

    def test_reads_guests_as_people_list_them(self, post):
        post(guests=" Bo, Cy;Sam Ortiz, Jr.\r\n\r\nDi\n")
        names = [ticket.player.name for ticket in Ticket.objects.all()]
        assert names == ["Ana Reyes", "Bo", "Cy", "Sam Ortiz, Jr.", "Di"]

    def test_books_once_for_a_double_click_but_twice_for_two_people(self, post):
        assert post().url == post().url != post(name="Bo", email="bo@example.com").url

    def test_sends_the_ticket_again_rather_than_booking_her_twice(self, post, mailoutbox):
        post()
        with time_machine.travel(timezone.now() + timedelta(hours=1)):
            pages = [post(nonce="later").text for _ in range(3)]
            run_due()
        assert "You already have a seat" in pages[0]
        assert Ticket.objects.get().key not in pages[0]
        assert len(mailoutbox) == 2
        assert post(nonce="later", another="").status_code == 302
