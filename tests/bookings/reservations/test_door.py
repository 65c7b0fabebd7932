"""Test checking people in at the door."""

from bookings.events.capacity import occupancy_of
from bookings.events.planning import cancel_event
from bookings.reservations.booking import book, cancel
from bookings.reservations.checkin import arrived, check_in, door_figures, guest_list
from bookings.reservations.party import Party
from tests.cast import party, statuses


def step(cast, event, **fields):
    return cast.host.sends(f"/manage/e/{event.pk}/door/", fields)


def walk_in(cast, event, **fields):
    return cast.host.sends(f"/manage/e/{event.pk}/walk-in/", fields)


def test_checking_in_is_harmless_twice_and_can_be_undone(cast):
    event = cast.event(booked=2)
    ticket, counts = guest_list(event).first(), []
    for name in ("here", "here", "away"):
        step(cast, event, **{name: ticket.pk})
        counts.append(arrived(event).count())
    assert counts == [1, 1, 0]


def test_a_canceled_night_asks_for_no_more_players(cast):
    event = cast.event(booked=2)
    pages = [f"/manage/e/{event.pk}/{page}" for page in ("", "bookings/")]
    assert all("full table" in cast.host.sees(each) for each in pages)
    assert "add a walk-in" in cast.host.sees(pages[0])
    cancel_event(event)
    assert not any("full table" in cast.host.sees(each) for each in pages)
    assert "add a walk-in" not in cast.host.sees(pages[0])


def test_part_of_a_party_and_then_all_of_it(cast):
    event = cast.event()
    booking = book(event, party("Ana", 3))
    assert "3 more make a full table" in step(cast, event, here=booking.tickets.last().pk)
    assert "1 more makes a full table" in step(cast, event, here=booking.pk)
    assert arrived(event).count() == 3


def test_a_step_reaches_no_other_events_ticket(cast):
    theirs = cast.event(booked=1, venue=cast.other_venue)
    step(cast, cast.event(), here=theirs.bookings.get().pk)
    assert not arrived(theirs).exists()


def test_everyone_at_once(cast):
    event, other = cast.event(booked=3), cast.event(booked=1)
    cast.host.browser.post(f"/manage/e/{event.pk}/check-in/")
    assert (arrived(event).count(), arrived(other).count()) == (3, 0)


def test_undoing_everyone_leaves_those_who_were_checked_in_before(cast):
    event = cast.event(booked=3)
    step(cast, event, here=guest_list(event).first().pk)
    path = f"/manage/e/{event.pk}/check-in/"
    page = cast.host.browser.post(path, follow=True)
    cast.host.sends(path, undo=page.wsgi_request.GET["all"])
    assert [each.player.name for each in arrived(event)] == ["Ana Reyes"]


def test_a_booker_cannot_cancel_a_guest_who_is_in_the_room(cast):
    booking = book(cast.event(), party("Ana", 2))
    check_in(booking.tickets.filter(position=1))
    assert "is checked in" in cast.nobody.sends(f"{booking.get_absolute_url()}answer/", no="")
    assert statuses(booking) == "confirmed"


def test_the_takings_keep_the_price_that_was_paid(cast):
    event = cast.event(entry="door", price=500)
    ana, bo, cy = (book(event, party(*each)) for each in [("Ana", 2), ("Bo", 1), ("Cy", 1)])
    for _ in range(2):
        step(cast, event, paid=ana.pk)
    cast.manager.api("PATCH", f"events/{event.pk}/", {"price": 700})
    step(cast, event, paid=bo.pk)
    page = step(cast, event, here=cy.pk)
    assert "$17 taken" in page
    assert "$7 due from 1 here" in page
    cancel(bo)
    assert (door_figures(event).takings, door_figures(event).to_give_back) == (1700, 700)
    assert "$7 taken" in step(cast, event, unpaid=ana.pk)


def test_three_letters_find_a_name_without_its_accents(cast):
    event = cast.event(booked=3)
    book(event, Party("Bo", "bo@example.com", ("Zoë O’Neil",)))
    page = cast.host.sees(f"/manage/e/{event.pk}/?name=zoe")
    assert page.count('class="party"') == 1
    assert "Zoë" in page


def test_a_scanned_ticket_offers_staff_the_check_in_and_opening_it_does_nothing(cast):
    event = cast.event(booked=1)
    link = event.bookings.get().get_absolute_url()
    assert 'name="here"' in cast.host.sees(link)
    assert 'name="here"' not in cast.nobody.sees(link) + cast.outsider.sees(link)
    assert not arrived(event).exists()
    cancel(event.bookings.get())
    assert "not a valid ticket" in cast.host.sees(link)


def test_a_regular_who_walks_in_is_suggested_first_and_stays_one_player(cast):
    for names in (["Ana Lund", "Ana Reyes"], ["Ana Reyes"]):
        earlier = cast.event()
        for name in names:
            book(earlier, party(name))
        check_in(guest_list(earlier))
    event = cast.event()
    page = cast.host.sees(f"/manage/e/{event.pk}/walk-in/?name=ana")
    assert page.index("Ana Reyes") < page.index("Ana Lund") < page.index("as a new player")
    regular = cast.venue.players.get(name="Ana Reyes")
    for _ in range(2):
        walk_in(cast, event, arrive=regular.pk)
    assert [each.player for each in arrived(event)] == [regular]


def test_a_walk_in_at_a_full_night_takes_nobodys_seat(cast):
    event = cast.event(seats=2, booked=2)
    waiting = book(event, party("Zed"), waitlist=True)
    assert "Waiting: party of 1" in cast.host.sees(f"/manage/e/{event.pk}/walk-in/?name=zed")
    assert "now has 3 seats" in walk_in(cast, event, name="Pat")
    assert "is on the list. For someone else" in walk_in(cast, event, name="pat")
    event.refresh_from_db()
    assert (event.seats, occupancy_of(event).taken, statuses(waiting)) == (3, 3, "waiting")


def test_each_phone_at_the_door_hears_what_the_other_did(cast, clock):
    event = cast.event(booked=3)
    clock.shift(60)
    since = cast.manager.browser.get(f"/manage/e/{event.pk}/").context["now"]
    step(cast, event, here=guest_list(event).last().pk)
    news = cast.manager.sees(f"/manage/e/{event.pk}/door/?since={since}")
    assert (news.count('class="party"'), "1 here" in news) == (1, True)


def test_cancelling_frees_the_seats_once(cast):
    event = cast.event(booked=2)
    ticket = guest_list(event).first()
    for _ in range(2):
        assert (
            cast.host.post(f"bookings/{ticket.booking_id}/cancel/").json()["status"] == "cancelled"
        )
    assert occupancy_of(event).left == 11
    assert "was canceled" in cast.nobody.sees(ticket.get_absolute_url())
    assert cast.host.post(f"bookings/{ticket.booking_id}/check-in/").status_code == 409


def test_a_cancellation_is_undone_only_while_its_seat_is_free(cast):
    event = cast.event(seats=1, booked=1)
    path = f"/manage/booking/{event.bookings.get().pk}/"
    cast.host.sends(path, cancel="")
    cast.host.sends(path, restore="")
    assert occupancy_of(event).taken == 1
    cast.host.sends(path, cancel="")
    book(event, party("Bo"))
    assert "this night is full" in cast.host.sends(path, restore="")
    assert occupancy_of(event).taken == 1
