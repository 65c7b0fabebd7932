"""Test that an edit changes only what she changed, shows its reach first, and can be undone."""

from datetime import timedelta

import pytest

from bookings.events.models import Event, Series
from bookings.reservations.booking import book, cancel, seat_now
from core.outbox.runner import run_due
from games.nights.house import House
from tests.bookings.events.test_series import dates, make
from tests.bookings.open_page import OpenPage, words
from tests.bookings.payments.shop import Shop
from tests.cast import party

pytestmark = pytest.mark.usefixtures("clock", "online")


@pytest.fixture
def nights(cast):
    make(cast, "2027-03-09T19:00", "FREQ=WEEKLY;COUNT=3")
    return list(Event.objects.order_by("starts_at"))


def editor(cast, event):
    return OpenPage(cast.manager, f"/manage/e/{event.pk}/edit/")


def each_nights(name):
    return [getattr(each, name) for each in Event.objects.order_by("starts_at")]


def gain_a_seat(event):
    book(event, party("Ana", 8))
    late = book(event, party("Bo"), waitlist=True)
    seat_now(late)


@pytest.mark.parametrize("gained", [0, 1])
@pytest.mark.parametrize("through", ["page", "api"])
def test_a_new_title_leaves_gained_seats_where_they_are(cast, nights, gained, through):
    gain_a_seat(nights[gained])
    if through == "api":
        cast.manager.api("PATCH", f"events/{nights[0].pk}/and-later/", {"title": "New"})
    else:
        page = editor(cast, nights[0])
        assert "only what you changed: Title. 3 nights change." in page.send(
            scope="later", title="New"
        )
        assert "3 nights have changed" in page.confirm()
    assert each_nights("title") == ["New"] * 3
    assert each_nights("seats") == [8 + (each == gained) for each in range(3)]


def test_new_dates_take_neither_gained_seats_nor_one_dates_own_edits(cast, nights):
    gain_a_seat(nights[2])
    editor(cast, nights[0]).send(theme="Hats")
    page = editor(cast, nights[0])
    assert "1 date is added" in page.send(scope="later", title="New", last_day="2027-03-30")
    page.confirm()
    assert each_nights("seats") == [8, 8, 9, 8]
    assert each_nights("theme") == ["Hats", "", "", ""]
    assert each_nights("title") == ["New"] * 4


def test_more_sets_leave_each_date_its_own_rules(cast, nights):
    editor(cast, nights[1]).send(preset="bunny")
    page = editor(cast, nights[0])
    assert "The house rules change for 3 nights" in page.send(scope="later", sets=7)
    page.confirm()
    houses = [(House.of(each).preset.name, House.of(each).rules.sets) for each in nights]
    assert houses == [("bar", 7), ("bunny", 7), ("bar", 7)]


def test_a_move_is_shown_in_figures_and_asked_again_if_they_change(cast, nights, mailoutbox):
    book(nights[0], party("Ana"))
    page = editor(cast, nights[0])
    assert "3 nights move. 1 person is told by email." in page.send(scope="later", time="20:00")
    book(nights[1], party("Bo"))
    assert "2 people are told by email" in page.confirm()
    run_due()
    assert (dates("%H"), [e for e in mailoutbox if "moved" in e.subject]) == ("19 19 19", [])
    assert "3 nights have moved. 2 people are being told by email." in page.confirm()
    assert dates("%H") == "20 20 20"


def test_unpublishing_is_still_what_she_confirms(cast, nights):
    page = editor(cast, nights[1])
    page.send(scope="later", draft="")
    page.confirm()
    assert each_nights("status") == ["published", "draft", "draft"]


def test_a_page_left_open_undoes_nothing_that_others_did(cast, nights):
    page = editor(cast, nights[0])
    theirs = {"seats": 20, "published": False, "starts_at": "2027-03-09T20:00-06:00"}
    cast.owner.api("PATCH", f"events/{nights[0].pk}/", theirs)
    Event.objects.update(picture=f"{'a' * 32}.png")
    page.send(theme="Hats")
    event = Event.objects.get(pk=nights[0].pk)
    assert (event.theme, event.seats, event.is_draft) == ("Hats", 20, True)
    assert (event.local_start.hour, bool(event.picture)) == (20, True)


def test_a_field_that_both_changed_is_refused_and_keeps_what_she_typed(cast, nights):
    page = editor(cast, nights[0])
    cast.owner.api("PATCH", f"events/{nights[0].pk}/", {"seats": 20})
    assert "someone changed “Seats” to “20”" in page.send(seats=16, theme="Hats")
    assert each_nights("seats")[0] == 20
    page.send()
    assert (each_nights("seats")[0], each_nights("theme")[0]) == (16, "Hats")


def test_canceling_a_series_states_all_of_its_refunds(cast, nights, stripe, clock):
    shop = Shop(cast, stripe, clock)
    cast.manager.api("PATCH", f"events/{nights[0].pk}/and-later/", {"entry": "card", "price": 1500})
    for event, name in zip(nights, ("Ana", "Bo", "Cy"), strict=True):
        shop.sells(event, name)
    page = OpenPage(cast.manager, f"/manage/e/{nights[0].pk}/cancel/")
    assert "all $15 that was paid" in words(page.html)
    assert "3 people are told by email. Five minutes later, all $45" in words(page.html)
    assert "In five minutes, $45 goes back" in page.send(later="on")
    shop.wait(minutes=6)
    series = cast.manager.sees(f"/manage/series/{nights[0].series_id}/")
    assert "3 parties’ cards have been refunded" in series


def test_skipping_a_date_that_has_been_booked_since_asks_first(cast, nights):
    book(nights[1], party("Ana"))
    page = cast.manager.sends(f"/manage/e/{nights[1].pk}/cancel/", seats_seen=0, from_series="")
    assert "More people have booked" in page
    assert dates() == "03-09 03-16 03-23"


def test_undoing_an_ending_puts_back_only_what_it_canceled(cast, clock):
    make(cast, "2027-01-12T19:00", "FREQ=WEEKLY")
    events = list(Event.objects.order_by("starts_at"))
    cast.manager.sends(f"/manage/e/{events[3].pk}/cancel/")
    before = dates()
    page = cast.manager.sends(f"/manage/e/{events[1].pk}/cancel/", later="on")
    assert f"Put all {len(events) - 2} dates back on" in page
    undo = {"ending": Series.objects.get().endings.get().pk}
    assert "dates are back on" in cast.manager.sends(f"/manage/e/{events[1].pk}/restore/", undo)
    assert (dates(), Series.objects.get().last_day) == (before, None)
    cast.manager.sends(f"/manage/e/{events[2].pk}/cancel/", later="on")
    assert "already" in cast.manager.sends(f"/manage/e/{events[1].pk}/restore/", undo)
    clock.shift(timedelta(weeks=2))
    run_due()
    assert dates() == "01-12 01-19"


def test_ending_a_series_cancels_a_later_date_that_is_outside_its_pattern(cast, nights):
    book(nights[1], party("Ana"))
    cast.manager.api(
        "PATCH", f"events/{nights[0].pk}/and-later/", {"repeat": "FREQ=WEEKLY;INTERVAL=2;COUNT=2"}
    )
    assert each_nights("series_day")[1] is None
    cast.manager.post(f"events/{nights[0].pk}/and-later/cancel/")
    assert dates() == ""
    ending = Series.objects.get().endings.get()
    cast.manager.sends(f"/manage/e/{nights[0].pk}/restore/", ending=ending.pk)
    assert dates() == "03-09 03-16 03-23"


def leave_the_second_outside_the_pattern(cast, nights, **changes):
    book(nights[1], party("Ana"))
    changes["repeat"] = "FREQ=WEEKLY;INTERVAL=2;COUNT=2"
    cast.manager.api("PATCH", f"events/{nights[0].pk}/and-later/", changes)
    assert each_nights("series_day")[1] is None


def test_a_later_date_outside_the_pattern_takes_a_new_price_time_and_rules(cast, nights):
    leave_the_second_outside_the_pattern(cast, nights)
    page = editor(cast, nights[0])
    asked = page.send(scope="later", entry="door", price="9", time="20:00", sets="2")
    assert "3 nights move" in words(asked)
    page.confirm()
    assert dates() == "03-09 03-16 03-23"
    assert each_nights("price") == [900, 900, 900]
    assert [each.hour for each in each_nights("local_start")] == [20, 20, 20]
    assert [House.of(each).rules.sets for each in Event.objects.all()] == [2, 2, 2]


def test_a_date_that_a_new_pattern_leaves_behind_keeps_only_its_start(cast, nights):
    earlier = (nights[0].starts_at - timedelta(hours=5)).isoformat()
    leave_the_second_outside_the_pattern(cast, nights, title="New", starts_at=earlier)
    assert each_nights("title") == ["New", "New", "New"]
    assert [each.hour for each in each_nights("local_start")] == [14, 19, 14]


def test_an_earlier_date_outside_the_pattern_is_left_alone(cast, nights):
    leave_the_second_outside_the_pattern(cast, nights)
    cast.manager.api("PATCH", f"events/{nights[2].pk}/and-later/", {"title": "New"})
    assert [each == "New" for each in each_nights("title")] == [False, False, True]


def test_a_later_last_date_does_not_cancel_an_empty_date_outside_the_pattern(cast, nights):
    leave_the_second_outside_the_pattern(cast, nights)
    cancel(nights[1].bookings.get())
    page = editor(cast, nights[0])
    page.send(scope="later", last_day="2027-04-20")
    page.confirm()
    assert dates() == "03-09 03-16 03-23 04-06 04-20"


def test_a_started_date_changes_with_the_later_ones_only_after_a_warning(cast, nights):
    Event.objects.filter(pk=nights[0].pk).update(booking_closed=True)
    warning = "This night has started, and it changes too."
    assert warning in editor(cast, nights[0]).send(scope="later", title="New")
    assert warning not in editor(cast, nights[1]).send(scope="later", title="New")
    assert "New" not in each_nights("title")


def test_the_page_for_canceling_a_started_night_says_at_once_that_it_cannot(cast):
    page = cast.manager.browser.get(f"/manage/e/{cast.night(4).id}/cancel/", follow=True)
    assert "This night has started, so it cannot be canceled." in page.text
