"""Test what becomes of a seat that is given up: added seats go, and others wait for the line."""

from datetime import timedelta

from bookings.reservations.booking import book, cancel, reinstate, seat_now
from bookings.reservations.party_changes import resize_party
from bookings.reservations.walk_ins import admit_newcomer, returning_players
from bookings.rosters.importing import import_guests
from bookings.rosters.roster import Listed
from core.outbox.runner import run_due
from tests.cast import party, statuses


def seats(cast, event):
    answer = cast.nobody.get(f"events/{event.pk}/").json()
    return answer["seats"], answer["seats_left"]


def wait(event, name, size=1):
    return book(event, party(name, size), waitlist=True)


def test_a_walk_ins_seat_goes_with_her_and_comes_back_with_her(cast):
    event = cast.event(seats=2, booked=2)
    waiting, pat = wait(event, "Zed"), admit_newcomer(event, "Pat").booking
    for _ in range(2):
        cancel(pat)
    assert (seats(cast, event), statuses(waiting)) == ((2, 0), "waiting")
    reinstate(pat)
    assert seats(cast, event) == (3, 0)
    cancel(pat)
    assert (seats(cast, event), statuses(waiting)) == ((2, 0), "waiting")


def test_a_party_that_was_seated_out_of_turn_gives_up_its_added_seats_first(cast):
    event = cast.event(seats=3, booked=2)
    trio = seat_now(wait(event, "Zed", 3))
    resize_party(trio, 2)
    assert seats(cast, event) == (4, 0)
    cancel(trio)
    assert seats(cast, event) == (3, 1)


def test_seats_added_for_a_list_go_with_whoever_on_it_leaves(cast):
    event = cast.event(seats=3, booked=2)
    listed = [Listed(row, name, "") for row, name in enumerate(["Xi", "Yo", "Zu"])]
    import_guests(event, listed)
    waiting, counts = wait(event, "Wyn"), []
    for name in ("Xi", "Zu", "Yo"):
        cancel(event.bookings.get(name=name))
        counts.append((seats(cast, event)[0], statuses(waiting)))
    assert counts == [(4, "waiting"), (3, "waiting"), (3, "offered")]


def test_a_number_of_seats_that_a_manager_sets_stays(cast):
    event = cast.event(seats=1, booked=1)
    pat, quinn = (admit_newcomer(event, name).booking for name in ("Pat", "Quinn"))
    cast.manager.api("PATCH", f"events/{event.pk}/", {"title": "Another title"})
    cancel(pat)
    assert seats(cast, event) == (2, 0)
    cast.manager.api("PATCH", f"events/{event.pk}/", {"seats": 8})
    cancel(quinn)
    assert seats(cast, event) == (8, 7)


def test_a_mistyped_walk_in_is_removed_and_not_suggested_again(cast):
    event = cast.event(seats=1, booked=1, entry="door", price=500)
    pat, path = admit_newcomer(event, "Ptat").booking, f"/manage/e/{event.pk}/"
    cast.host.sends(f"{path}door/", paid=pat.pk)
    page = cast.host.sends(f"{path}walk-in/", remove=pat.pk)
    assert ("Ptat is removed" in page, "Give back $5" in page) == (True, True)
    assert (seats(cast, event), returning_players(event, "ptat")) == ((1, 0), [])
    booked = event.bookings.get(walked_in=False)
    assert "Only a walk-in" in cast.host.sends(f"{path}walk-in/", remove=booked.pk)


def test_seats_given_up_together_go_to_the_pair_in_front(cast):
    event = cast.event(seats=3)
    trio, pair, single = wait(event, "Ana", 3), wait(event, "Bo", 2), wait(event, "Cy")
    own, *guests = trio.tickets.all()
    fields = {own.pk.hex: "Ana", "ticked": [each.pk for each in guests]}
    page = cast.nobody.sends(f"{own.get_absolute_url()}change/", fields, party="", drop_ticked="")
    assert ("Those 2 seats are given up" in page, statuses(pair, single)) == (
        True,
        "offered waiting",
    )


def test_a_freed_seat_waits_for_the_pair_and_no_stranger_gets_it(cast):
    event = cast.event(seats=3)
    trio, pair = wait(event, "Ana", 3), wait(event, "Bo", 2)
    resize_party(trio, 2)
    stranger = {"name": "New", "email": "new@example.com"}
    assert cast.nobody.post(f"events/{event.pk}/bookings/", stranger).json()["code"] == "sold_out"
    late = wait(event, "Late")
    assert "is off sale until" in cast.host.sees(f"/manage/e/{event.pk}/bookings/")
    resize_party(trio, 1)
    assert (seats(cast, event), statuses(pair, late)) == ((3, 0), "offered waiting")


def test_a_kept_seat_goes_on_sale_when_an_offer_would_have_run_out(cast, clock):
    event = cast.event(seats=2)
    first, second, pair = wait(event, "Ana"), wait(event, "Bo"), wait(event, "Cy", 2)
    cancel(first)
    late = wait(event, "Late")
    clock.move_to(event.kept_seats.get().until + timedelta(seconds=1))
    run_due()
    assert statuses(second, pair, late) == "confirmed waiting offered"


def test_a_kept_seat_is_released_when_the_line_empties_and_staff_can_use_it(cast):
    event = cast.event(seats=2)
    first, _second, pair = wait(event, "Ana"), wait(event, "Bo"), wait(event, "Cy", 2)
    assert statuses(reinstate(cancel(first))) == "confirmed"
    cancel(first)
    cancel(admit_newcomer(event, "Pat").booking)
    assert seats(cast, event) == (2, 0)
    cancel(pair)
    assert seats(cast, event) == (2, 1)
