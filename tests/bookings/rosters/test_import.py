"""Test importing a guest list."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.events.capacity import occupancy_of
from bookings.reservations.booking import book
from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.party import Party
from bookings.rosters.models import Upload
from core.outbox.runner import run_due
from tests.cast import party, statuses

LIST = "Name,Email,Qty,Status\nAna Ruiz,ana@example.com,2,Paid\nBo,,1,Paid\nCy,,1,Refunded"


def preview(cast, event, text=LIST):
    file = SimpleUploadedFile("list.csv", text.encode())
    return cast.host.browser.post(f"/manage/e/{event.pk}/import/", {"file": file})["Location"]


def take(cast, event, text=LIST, **fields):
    return cast.host.sends(preview(cast, event, text), fields)


def names(event):
    return [each.player.name for each in guest_list(event)]


def test_the_preview_shows_the_guess_and_the_skipped_and_changes_nothing(cast):
    event = cast.event()
    page = " ".join(cast.host.sees(preview(cast, event)).split())
    for text in ("3 people are on it", "Seats, with her own: “Qty”", "Refunded", "Row 4 · Cy"):
        assert text in page
    assert names(event) == []


def test_importing_again_or_twice_at_once_adds_nobody_twice(cast, mailoutbox):
    event = cast.event()
    link = preview(cast, event)
    assert "3 people are added" in cast.host.sends(link)
    assert "has been imported" in cast.host.sends(link)
    assert "Nobody on that list is new" in take(cast, event)
    assert "details are changed: Bo." in take(cast, event, "ana ruiz +1\nBo <bo@example.com>")
    run_due()
    assert (names(event), mailoutbox) == (["Ana Ruiz", "Guest of Ana Ruiz", "Bo"], [])
    assert not Upload.objects.exists()


def test_our_own_export_changes_nothing_here_and_seats_everyone_elsewhere(cast):
    event, other = cast.event(), cast.event()
    take(cast, event, "Name,Qty,Guest name\nAna,3,\nBo,1,Cy Moss")
    before, export = names(event), cast.host.sees(f"/manage/e/{event.pk}/guests.csv")
    for each in (event, other):
        take(cast, each, export)
    assert names(event) == names(other) == before
    assert len(before) == 5


def test_a_corrected_address_is_the_same_booking_unless_staff_say_otherwise(cast):
    event = cast.event()
    take(cast, event, "Zoë Öl <zoe@example.com>")
    take(cast, event, "Zoe Ol <new@example.com>")
    assert [(each.booking.email, each.player.email) for each in guest_list(event)] == [
        ("new@example.com",) * 2
    ]
    take(cast, event, "Zoe Ol <other@example.com>", guessed=0)
    assert len(names(event)) == cast.venue.players.count() == 2


def test_staff_can_say_that_repeated_rows_are_seats(cast):
    event = cast.event()
    link = preview(cast, event, "Name,Ticket #\nAna,1\nAna,2\nAna,3")
    assert "2 rows repeat a name" in cast.host.sees(link)
    cast.host.sends(f"{link}?header=1&column-0=name&repeats=on")
    assert names(event) == ["Ana", "Guest of Ana", "Guest of Ana"]


def test_a_party_follows_its_new_size(cast):
    event = cast.event()
    for seats in (2, 4, 1):
        take(cast, event, f"Name,Qty\nAna,{seats}")
        assert len(names(event)) == occupancy_of(event).taken == cast.venue.players.count() == seats


def test_it_offers_to_cancel_only_those_whom_it_added_and_who_have_not_come(cast):
    event = cast.event()
    own = book(event, party("Zed"))
    take(cast, event, "Ana Ruiz\nBo Lund\nCy Moss")
    check_in(guest_list(event).filter(player__name="Cy Moss"))
    link = preview(cast, event, "Ana Ruiz")
    offered = cast.host.browser.get(link).context["comparison"].unlisted
    assert [each.name for each in offered] == ["Bo Lund"]
    take(cast, event, "Ana Ruiz", listed=offered[0].pk)
    assert "Bo Lund" in names(event)
    assert "1 booking is canceled" in cast.host.sends(link, gone=[offered[0].pk, own.pk])
    assert names(event) == ["Zed", "Ana Ruiz", "Cy Moss"]


def test_returning_players_stay_one_player_unless_staff_say_otherwise(cast):
    earlier = cast.event()
    for name, email in [
        ("Ana", "ana@example.com"),
        ("Bo", ""),
        ("Cy", ""),
        ("Di", "di@example.com"),
    ]:
        book(earlier, Party(name, email))
    event = cast.event()
    text = "ANA <ana@example.com>\nBo <bo@example.com>\nCy\nDi <other@example.com>"
    take(cast, event, text, guessed=[1, 2], same=[1])
    assert [each.player.tickets.count() for each in guest_list(event)] == [2, 2, 1, 1]
    assert cast.venue.players.get(name="Bo").email == "bo@example.com"


def test_ticket_holders_get_seats_and_the_waitlist_gets_none_of_those(cast):
    event = cast.event(seats=1, booked=1)
    waiting = [book(event, party(name), waitlist=True) for name in ("Zed", "Bo")]
    assert "3 seats short" in cast.host.sees(preview(cast, event))
    assert "3 more seats" in take(cast, event)
    event.refresh_from_db()
    assert (statuses(*waiting), occupancy_of(event).left) == ("waiting confirmed", 0)


def test_tickets_are_mailed_when_staff_ask(cast, mailoutbox):
    take(cast, cast.event(), mail="on")
    run_due()
    assert [each.to for each in mailoutbox] == [["ana@example.com"]]


def test_staff_put_a_wrong_guess_right(cast):
    event = cast.event()
    link = preview(cast, event, "Item,Price\nAna Ruiz,5\nBo Lund,5")
    assert "No names were found" in cast.host.sees(link)
    cast.host.sends(f"{link}?header=1&column-0=name")
    assert names(event) == ["Ana Ruiz", "Bo Lund"]


def test_what_cannot_be_imported_says_why(cast):
    event, path = cast.event(), "/manage/e/{}/import/".format
    assert "Row 2 opens a quotation" in cast.host.sends(path(event.pk), names='Ana\n"Bo')
    assert "Choose a file, or paste" in cast.host.sends(path(event.pk))
    assert "at most 2,500" in take(
        cast, event, "Name,Qty\n" + "".join(f"P {n},20\n" for n in range(126))
    )
    assert "not taking bookings" in take(cast, cast.night().event)
    assert names(event) == []


def test_a_list_that_was_never_imported_is_deleted_after_a_day(cast, clock):
    preview(cast, cast.event())
    clock.shift(timedelta(hours=25))
    run_due()
    assert not Upload.objects.exists()
