"""Test a list that comes again, after it or the bookings here have changed."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.events.planning import change_fields
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.checkin import check_in, door_figures, guest_list
from bookings.reservations.emails.notices import resend
from bookings.reservations.party import Party
from bookings.reservations.party_changes import drop_guests, hand_over, rename_guests
from bookings.rosters.models import ImportChoices, Origin
from bookings.rosters.origins import forget_old_imports
from core.outbox.runner import run_due
from league.history.erasing import erase
from league.reports.door_lines import door_lines
from tests.bookings.rosters.scenes import changes, names, send, ticket_of
from tests.bookings.rosters.test_import import preview, take
from tests.league.scenes import signed_in

GUESTS = 'Name,Email,Guests\nAna,ana@example.com,"{}"'.format
ORDERS = "Order #,Name,Email\n{}".format


@pytest.mark.parametrize(
    ("before", "after", "said", "guests"),
    [
        ("Ivy, Joy", "Joy", ["removed Ivy"], ["Joy"]),
        ("Ivy, Joy", "Joy, Ivy", [], ["Ivy", "Joy"]),
        ("Ivy, Joy", "Kim, Joy", ["removed Ivy", "added Kim"], ["Joy", "Kim"]),
        ("Ivy, Joy", "Ivy Lee, Joy", ["changed Ivy Lee"], ["Ivy Lee", "Joy"]),
        ("2", "Ivy, Joy", ["changed Ivy", "changed Joy"], ["Ivy", "Joy"]),
        ("2", "Joy", ["removed Guest of Ana", "changed Joy"], ["Joy"]),
        ("", "Joy", ["added Joy"], ["Joy"]),
    ],
)
def test_guests_follow_the_list_by_name(cast, before, after, said, guests):
    event = cast.event()
    send(cast, event, GUESTS(before))
    keys = {each.player.name: each.key for each in guest_list(event)}
    assert changes(send(cast, event, GUESTS(after), preview=True)) == said
    assert changes(send(cast, event, GUESTS(after))) == said
    assert names(event) == ["Ana", *guests]
    assert all(keys.get(each.player.name, each.key) == each.key for each in guest_list(event))
    assert event.bookings.get().seats == cast.venue.players.count() == 1 + len(guests)


def test_the_page_names_each_removal_before_and_after(cast):
    event = cast.event()
    take(cast, event, GUESTS("Ivy, Joy"))
    link = preview(cast, event, GUESTS("Joy"))
    page = " ".join(cast.host.sees(link).split())
    assert "<strong>Ivy</strong> <small>She is no longer listed with Ana." in page
    assert "Remove 1 person" in page
    assert "1 person is removed: Ivy." in cast.host.sends(link)


def test_a_page_that_was_left_open_does_no_more_than_it_showed(cast):
    event = cast.event()
    link = preview(cast, event, GUESTS("Joy"))
    seen = re.search(r'name="seen" value="(\w+)"', cast.host.sees(link))[1]
    send(cast, event, GUESTS("Ivy, Joy"))
    assert "Nothing was imported" in cast.host.sends(link, seen=seen)
    assert names(event) == ["Ana", "Ivy", "Joy"]


def test_what_was_changed_here_stays_until_the_list_changes_it(cast):
    event = cast.event()
    send(cast, event, GUESTS("Ivy, Joy, my sister"))
    ana, ivy, joy, unnamed = guest_list(event)
    rename_guests(ana.booking, {ana.pk: "Anna", ivy.pk: "Zed", unnamed.pk: "Bea"})
    drop_guests(ana.booking, [joy.pk])
    assert changes(send(cast, event, GUESTS("Ivy, Joy, my sister"))) == ["left Joy"]
    assert names(event) == ["Anna", "Zed", "Bea"]
    send(cast, event, GUESTS("Ivy, Joy, my sister"), again=2)
    assert names(event) == ["Anna", "Zed", "Bea", "Joy"]
    check_in(guest_list(event).filter(player__name="Joy"))
    assert changes(send(cast, event, GUESTS("Ivy"))) == ["removed Bea", "left Joy"]


def test_a_buyer_who_also_booked_here_gets_her_guests(cast):
    event, text = cast.event(), "Name,Email,Qty\nAna,ana@example.com,{}".format
    booking = book(event, Party("Ana", "ana@example.com"))
    for seats, size in ((4, 4), (4, 4), (2, 2)):
        send(cast, event, text(seats))
        assert len(names(event)) == event.bookings.get().seats == size
    assert send(cast, event, "Bo Lund")["unlisted"] == []
    assert changes(send(cast, event, "Bo Lund", cancel_unlisted=True)) == ["removed Guest of Ana"]
    assert (names(event), ticket_of(event, "Ana").booking) == (["Ana", "Bo Lund"], booking)


def test_seats_that_she_booked_here_count_toward_the_list_and_never_go(cast):
    event, text = cast.event(), "Name,Email,Qty\nAna,ana@example.com,{}".format
    book(event, Party("Ana", "ana@example.com", ("Zed",)))
    send(cast, event, text(3))
    assert names(event) == ["Ana", "Zed", "Guest of Ana"]
    send(cast, event, text(1))
    assert names(event) == ["Ana", "Zed"]


@pytest.mark.parametrize(
    ("leave", "why", "seated"),
    [
        (
            lambda her: hand_over(her, "Sue", "sue@example.com"),
            "handed her seat on to Sue",
            ["Sue"],
        ),
        (lambda her: cancel(her.booking), "canceled here", []),
        (lambda her: erase(signed_in("ana@example.com").user), "erased", []),
    ],
)
@pytest.mark.parametrize("text", [ORDERS("1,Ana Ruiz,ana@example.com"), "Ana Ruiz ana@example.com"])
def test_someone_who_left_here_comes_back_only_if_staff_say_so(cast, leave, why, seated, text):
    event = cast.event()
    send(cast, event, text)
    leave(ticket_of(event, "Ana Ruiz"))
    for _time in range(2):
        answer = send(cast, event, text, cancel_unlisted=True)
        assert (answer["parties"][0]["match"], names(event)) == ("left_out", seated)
        assert why in answer["changes"][0]["text"]
    assert "Add Ana Ruiz again" in " ".join(cast.host.sees(preview(cast, event, text)).split())
    take(cast, event, text, again=0)
    assert (changes(send(cast, event, text)), names(event)) == ([], [*seated, "Ana Ruiz"])


def test_nothing_remembered_says_who_an_erased_person_was(cast):
    event = cast.event()
    send(cast, event, ORDERS("1,,ana@example.com"), cell="B2=Ana Ruiz")
    assert changes(send(cast, event, ORDERS("1,,ana@example.com"), cancel_unlisted=True)) == []
    erase(signed_in("ana@example.com").user)
    stored = [list(each.objects.values()) for each in apps.get_app_config("rosters").get_models()]
    assert not re.search("ana@|Ruiz", str(stored))


def test_someone_whom_a_list_canceled_or_who_bought_again_is_simply_new(cast):
    event = cast.event()
    send(cast, event, ORDERS("1,Ana,\n2,Bo,"))
    send(cast, event, ORDERS("2,Bo,"), cancel_unlisted=True)
    cancel(ticket_of(event, "Bo").booking)
    assert changes(send(cast, event, ORDERS("1,Ana,\n3,Bo,"))) == ["added Ana", "added Bo"]


def test_a_cancellation_that_staff_undo_is_hers_again(cast):
    event = cast.event()
    send(cast, event, "Ana\nBo")
    booking = ticket_of(event, "Ana").booking
    send(cast, event, "Bo", cancel_unlisted=True)
    reinstate(booking)
    assert (changes(send(cast, event, "Ana\nBo")), names(event)) == ([], ["Ana", "Bo"])


@pytest.mark.parametrize("row", ["Order #,Name,Email\n1,{},k@example.com", "{} <k@example.com>"])
def test_a_name_that_changes_keeps_its_one_seat(cast, row):
    event = cast.event()
    send(cast, event, row.format("Kathy"))
    before = ticket_of(event, "Kathy")
    assert changes(send(cast, event, row.format("Katherine"))) == ["changed Katherine"]
    assert [(each.key, each.booking.name) for each in guest_list(event)] == [
        (before.key, "Katherine")
    ]
    assert cast.venue.players.get().name == "Katherine"


def test_two_people_who_share_an_address_stay_two(cast):
    event = cast.event()
    send(cast, event, "Ana Ruiz <home@example.com>")
    assert changes(send(cast, event, "Bea Ruiz <home@example.com>")) == ["added Bea Ruiz"]


def test_a_change_within_an_order_applies_and_a_whole_order_waits_for_the_choice(cast):
    event = cast.event()
    send(cast, event, ORDERS("1,Ana,a@example.com\n1,Bea,a@example.com\n2,Cy,c@example.com"))
    answer = send(cast, event, ORDERS("1,Ana,a@example.com"))
    assert (changes(answer), len(answer["unlisted"])) == (["removed Bea"], 1)
    assert names(event) == ["Ana", "Cy"]


def test_a_row_that_cannot_be_read_does_not_cancel_her(cast):
    event = cast.event()
    send(cast, event, "Name,Qty\nAna,2\nBo,1")
    answer = send(cast, event, "Name,Qty\nAna,2 or 3\nBo,1", cancel_unlisted=True)
    assert (len(answer["skipped"]), len(names(event))) == (1, 3)


def test_the_choices_of_staff_hold_for_the_next_list_like_it(cast, online):
    event, rows = cast.event(), "Sue,Ana,Seat\nSue,Ana,Seat\nSue,Ana,Seat\nJo,Bo,Wine"
    text = f"Parent name,Child name,Item\n{rows}"
    assert "column" in send(cast, event, text)["errors"]
    link = preview(cast, event, text)
    assert "Which is right?" in cast.host.sends(link)
    cast.host.sends(f"{link}?column-1=name&repeats=on&take=5", mail="on")
    assert names(event) == ["Ana", "Guest of Ana", "Guest of Ana", "Bo"]
    assert changes(send(cast, event, text, cancel_unlisted=True, preview=True)) == []
    moved = "Export\nNo,Parent name,Child name,Item\n" + re.sub("(?m)^", "7,", rows)
    assert 'name="mail" checked' in " ".join(
        cast.host.sees(preview(cast, event, f"{moved}\n8,Di,Cy,Seat")).split()
    )
    assert changes(send(cast, event, moved, cancel_unlisted=True)) == []
    assert len(changes(send(cast, event, moved, repeats=False))) == 2
    assert changes(send(cast, event, "Name,Qty\nDi,1\nDi,1")) == ["added Di"]


def test_a_list_that_the_last_release_imported_changes_nothing_either(cast):
    event, text = cast.event(), "Name,Guests\nAna,Ivy\nAna,\nBo,\nCy,"
    send(cast, event, text, repeats=True)
    Origin.objects.all().delete()
    ImportChoices.objects.all().delete()
    cancel(ticket_of(event, "Cy").booking)
    assert changes(send(cast, event, text, cancel_unlisted=True)) == ["left Cy"]


def test_what_is_remembered_goes_a_month_after_the_night(cast, clock):
    send(cast, cast.event(), "Ana")
    for days, kept in ((36, 1), (2, 0)):
        clock.shift(timedelta(days=days))
        forget_old_imports()
        assert Origin.objects.count() == ImportChoices.objects.count() == kept


def test_nobody_who_was_imported_without_mail_gets_any(cast, mailoutbox, clock):
    event = cast.event()
    send(cast, event, "Ana <ana@example.com>\nBo <bo@example.com>\nCy <cy@example.com>")
    reinstate(cancel(ticket_of(event, "Ana").booking, by=cast.host.user))
    resend(ticket_of(event, "Cy").booking)
    change_fields(event, {"starts_at": event.starts_at + timedelta(days=1)})
    clock.shift(timedelta(minutes=30))
    run_due()
    send(cast, event, "Ana <ana@example.com>", cancel_unlisted=True)
    run_due()
    assert [each.to for each in mailoutbox] == [["cy@example.com"]] * 3


def test_guests_who_paid_elsewhere_owe_nothing_and_are_in_no_takings(cast):
    event = cast.event(entry="door", price=1000, questions=["Allergies?"])
    text = "Name,Qty,Amount paid,Table,Allergies\nAna,2,{},3,{}\nBo,1,0,,".format
    send(cast, event, text("$16.01", "nuts"))
    check_in(guest_list(event))
    figures, ana = door_figures(event), ticket_of(event, "Ana")
    assert (figures.owed, figures.takings, figures.prepaid) == (1000, 0, 2)
    assert (ana.booking.owed, ana.paid_elsewhere, ana.booking.answers) == (
        0,
        801,
        {"Allergies?": "nuts"},
    )
    assert list(door_lines(event)) == []
    door = cast.host.sees(f"/manage/e/{event.pk}/door/")
    assert (door.count(">Prepaid<"), door.count("Table 3")) == (2, 2)
    export = cast.host.sees(f"/manage/e/{event.pk}/guests.csv")
    assert '"nuts","3","8.01"' in export
    assert changes(send(cast, event, export)) == []
    assert changes(send(cast, event, text("", ""))) == ["changed Ana"]
    assert (door_figures(event).owed, ticket_of(event, "Ana").booking.answers) == (3000, {})
    send(cast, event, text("", ""), paid=True)
    assert door_figures(event).owed == 0


def test_money_that_was_taken_here_is_not_overwritten(cast):
    event = cast.event(entry="door", price=1000)
    send(cast, event, "Name,Paid\nAna,no")
    cast.host.api("PATCH", f"tickets/{ticket_of(event, 'Ana').pk}/", {"paid": True})
    assert changes(send(cast, event, "Name,Paid\nAna,yes")) == []
    assert changes(send(cast, event, "Name,Paid\nBo,no", cancel_unlisted=True))[-1] == "left Ana"
    assert door_figures(event).takings == 1000


def test_those_who_share_a_table_on_the_list_start_at_one(cast):
    event = cast.event()
    send(cast, event, "Name,Table\n" + "\n".join(f"P{n}x,{n % 2 + 1}" for n in range(8)))
    assert re.search(r'"together"\s+selected', cast.host.sees(f"/manage/e/{event.pk}/night/"))
    assert cast.host.sees(f"/manage/e/{event.pk}/night/drawn-cards/").count('value="2"') == 4
    cast.host.sends(f"/manage/e/{event.pk}/night/start/", players="booked", parties="together")
    night = cast.host.get(f"events/{event.pk}/night/").json()
    assert [
        len({int(each["name"][1]) % 2 for each in table["seats"]}) for table in night["tables"]
    ] == [1, 1]


def test_a_name_is_found_without_its_strokes(cast):
    event = cast.event()
    book(event, Party("Søren Łukasz", ""))
    file = SimpleUploadedFile("a.txt", b"Soren Lukasz")
    link = cast.host.browser.post(f"/manage/e/{event.pk}/import/", {"file": file})["Location"]
    assert "Nobody on that list is new" in cast.host.sends(link)


def test_a_name_much_like_a_bookers_is_pointed_out(cast):
    event = cast.event()
    book(event, Party("Peggy Holt", "peg@example.com"))
    assert send(cast, event, "Margaret Holt")["parties"][0]["looks_like"] == "Peggy Holt"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ORDERS("1.2E+10,Ana,a@example.com\n1.2E+10,Bo,"), ORDERS("1.2E+10,Ana,a@example.com")),
        (ORDERS("0,Ana,\n0,Bo,"), ORDERS("0,Ana,\n0,Cy,")),
        (ORDERS("1,Ana,\n2,Bo,"), ORDERS("1,Ana,\n2,Cy,")),
        (ORDERS("1001,Bo,b@example.com"), ORDERS("1001,Cy,c@example.com")),
    ],
)
def test_an_order_number_that_only_looks_the_same_cancels_nobody(cast, first, second):
    event = cast.event()
    send(cast, event, first)
    assert (len(send(cast, event, second)["unlisted"]), "Bo" in names(event)) == (1, True)


def test_a_list_with_no_place_for_guests_leaves_them(cast):
    event = cast.event()
    send(cast, event, GUESTS("Ivy, Joy"))
    assert changes(send(cast, event, "Ana\nBo")) == ["added Bo"]
    assert changes(send(cast, event, "Name,Paid\nAna,yes")) == ["changed Ana"]
    assert all(each.is_paid_elsewhere for each in ticket_of(event, "Ana").booking.tickets.all())
    assert changes(send(cast, event, GUESTS("Joy"))) == ["removed Ivy"]


@pytest.mark.parametrize(
    "later", ["123,Kathy,k@example.com", ",Katherine,k@example.com", ",Kathy,"]
)
def test_someone_who_was_canceled_is_known_although_her_row_has_changed(cast, later):
    event = cast.event()
    send(cast, event, ORDERS("00123,Kathy,k@example.com"))
    cancel(event.bookings.get())
    assert send(cast, event, ORDERS(later))["parties"][0]["match"] == "left_out"


def test_repeats_stay_seats_when_the_export_gains_columns(cast):
    event = cast.event()
    send(cast, event, "Name,Email\nAna,\nAna,", repeats=True)
    assert changes(send(cast, event, "Name,Email,Phone,Notes,City\nAna,,1\nAna,,1")) == []


def test_a_guest_who_also_has_a_booking_is_pointed_out(cast):
    event = cast.event()
    book(event, Party("Ivy", ""))
    assert send(cast, event, GUESTS("Ivy, Joy"))["parties"][0]["booked_twice"] == ["Ivy"]


def test_the_preview_accounts_for_a_title(cast):
    link = preview(cast, cast.event(), "Spring bunco night\nName,Phone\nMae Holt,1")
    (reason,) = cast.host.browser.get(link).context["preview"].reasons
    assert (reason.why, reason.rows[0].skipped.who) == ("A title", "Spring bunco night")
