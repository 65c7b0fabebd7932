"""Test booking the next night from a ticket, and standing seats."""

import re
from datetime import date, timedelta

from bookings.events.planning import change_fields
from bookings.events.series import add_dates
from bookings.events.series_editing import cancel_this_and_later
from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from league.history.erasing import erase
from league.regulars.models import StandingSeat
from tests.bookings.open_page import OpenPage
from tests.cast import party
from tests.league.regulars.scenes import Weekly
from tests.league.scenes import signed_in


def again(cast, ticket, event):
    return cast.nobody.sends(f"{ticket.get_absolute_url()}again/", event=event.pk)


def stand(cast, ticket):
    return cast.nobody.sends(f"{ticket.get_absolute_url()}standing/")


def test_her_ticket_books_the_next_night_once(cast):
    weekly = Weekly(cast)
    assert "Save me a seat" in cast.nobody.sees(weekly.ana.get_absolute_url())
    for _tap in range(2):
        assert "You’re in!" in again(cast, weekly.ana, weekly.coming[0])
    assert (weekly.booked("Ana"), weekly.coming[0].bookings.count()) == ("x...", 1)
    assert "Open my next ticket" in cast.nobody.sees(weekly.ana.get_absolute_url())
    assert "the next night has changed" in again(cast, weekly.bo, weekly.coming[1])


def test_a_ticket_never_leads_to_a_booking_that_it_did_not_make(cast):
    weekly = Weekly(cast)
    hers = book(weekly.coming[0], party("Ana")).own_ticket
    page = again(cast, weekly.ana, weekly.coming[0])
    assert ("You have a booking for that night already" in page, hers.key in page) == (True, False)


def test_a_night_that_must_ask_more_is_booked_on_its_page(cast):
    weekly = Weekly(cast)
    asked = {"questions": ["Meal?"], "question_options": {"Meal?": {"required": True}}}
    change_fields(weekly.coming[0], asked)
    assert "See that night" in cast.nobody.sees(weekly.ana.get_absolute_url())
    assert "on its own page" in again(cast, weekly.ana, weekly.coming[0])


def test_a_regular_holds_a_seat_skips_a_week_and_gives_it_up(cast, online, mailoutbox):
    weekly = Weekly(cast, seats=4)
    book(weekly.coming[2], Party("Zed", "", ("", "", "")))
    run_due()
    mailoutbox.clear()
    assert "played here twice" in stand(cast, weekly.cy)
    skips = re.findall(r'name="skip" value="([\w-]+)"', stand(cast, weekly.ana))
    run_due()
    path = StandingSeat.objects.get().get_absolute_url()
    assert (weekly.booked("Ana"), [path in each.body for each in mailoutbox]) == ("xx.x", [True])

    cast.nobody.sends(path, skip=skips[1])
    add_dates(weekly.series, [date(2090, 2, 14)])
    run_due()
    assert weekly.booked("Ana") == "x..xx"
    cast.nobody.sends(path, come=skips[1])
    assert weekly.booked("Ana") == "xx.xx"
    assert "has ended" in cast.nobody.sends(path, give_up="")
    assert weekly.booked("Ana") == "....."


def test_a_skipped_seat_that_was_offered_to_someone_else_is_not_taken_back(cast):
    weekly = Weekly(cast, seats=4)
    skip = re.findall(r'name="skip" value="([\w-]+)"', stand(cast, weekly.ana))[0]
    book(weekly.coming[0], Party("Zed", "", ("", "")))
    waiting = book(weekly.coming[0], party("Wes"), waitlist=True)
    path = StandingSeat.objects.get().get_absolute_url()
    cast.nobody.sends(path, skip=skip)
    assert "this night is full" in cast.nobody.sends(path, come=skip)
    waiting.refresh_from_db()
    assert (weekly.booked("Ana"), waiting.status) == (".xxx", "offered")


def test_booking_in_her_name_does_not_open_her_standing_seat(cast):
    weekly = Weekly(cast)
    copied = book(weekly.coming[0], party("Ana")).own_ticket
    assert "played here twice" in stand(cast, copied)
    stand(cast, weekly.ana)
    key = StandingSeat.objects.get().key
    assert [key in cast.nobody.sees(e.get_absolute_url()) for e in (weekly.ana, copied)] == [
        True,
        False,
    ]


def test_a_standing_seat_is_in_her_data_and_is_erased_with_her(cast):
    weekly, ana = Weekly(cast), signed_in("ana@example.com")
    stand(cast, weekly.ana)
    assert ana.browser.get("/me/data.json").json()["standing_seats"] == ["The Tap Room"]
    erase(ana.user)
    assert (StandingSeat.objects.exists(), weekly.booked("Former player")) == (False, "....")


def test_a_manager_is_asked_before_she_ends_a_standing_seat(cast):
    weekly, page = Weekly(cast), "/manage/v/tap-room/regulars/"
    stand(cast, weekly.ana)
    seat = StandingSeat.objects.get().pk
    assert "4 coming bookings are canceled" in cast.manager.sends(page, end=seat)
    assert weekly.booked("Ana") == "xxxx"
    assert "has ended" in cast.manager.confirms(page, end=seat)
    assert weekly.booked("Ana") == "...."


def test_a_standing_seat_does_not_hold_dates_that_the_series_has_dropped(cast, online):
    weekly = Weekly(cast)
    stand(cast, weekly.ana)
    book(weekly.coming[3], party("Zed"))
    page = OpenPage(cast.manager, f"/manage/e/{weekly.coming[0].pk}/edit/")
    asked = page.send(scope="later", last_day=str(weekly.coming[0].series_day))
    assert "2 dates are canceled. 1 person is told by email." in asked
    page.confirm()
    dates = weekly.series.events.filter(booking_closed=False).order_by("starts_at")
    assert [each.is_cancelled for each in dates] == [False, True, True, False]


def test_a_date_that_was_dropped_and_added_again_is_not_listed_as_canceled(cast, online):
    weekly = Weekly(cast)
    stand(cast, weekly.ana)
    for last in (weekly.coming[0], weekly.coming[2]):
        page = OpenPage(cast.manager, f"/manage/e/{weekly.coming[0].pk}/edit/")
        page.send(scope="later", last_day=str(last.series_day))
        page.confirm()
        run_due()
    hers = cast.nobody.sees(StandingSeat.objects.get().get_absolute_url())
    assert (hers.count('name="skip"'), hers.count("This night is canceled")) == (3, 1)


def test_a_change_to_many_dates_sends_her_one_mail_for_the_far_ones(
    cast, online, clock, mailoutbox
):
    weekly = Weekly(cast)
    stand(cast, weekly.ana)
    book(weekly.coming[3], party("Zed"))
    clock.move_to(weekly.coming[0].starts_at - timedelta(days=10))
    run_due()
    mailoutbox.clear()
    cancel_this_and_later(weekly.coming[0])
    run_due()
    clock.shift(180)
    run_due()
    assert sorted((each.to[0], each.subject) for each in mailoutbox) == [
        ("ana@example.com", "Tuesday bunco (Jan 17) is canceled"),
        ("ana@example.com", "Your dates at The Tap Room have changed"),
        ("zed@example.com", "Tuesday bunco (Feb 7) is canceled"),
    ]


def test_a_standing_seat_promises_mail_only_where_it_is_sent(cast, online, settings):
    weekly = Weekly(cast)
    assert "Your ticket comes by email" in stand(cast, weekly.ana)
    settings.EMAIL_URL = ""
    assert "No mail will come" in stand(cast, weekly.ana)
