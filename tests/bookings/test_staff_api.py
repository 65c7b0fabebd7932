"""Test that the API does what staff can do in the front-of-house pages."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bookings.reservations.booking import book
from core.outbox.runner import run_due
from core.venues.models import Venue
from tests.cast import party, statuses


def results(response):
    return response.json()["results"]


def test_later_dates_of_a_series_change_together_and_end(cast):
    plan = {"title": "Bunco", "seats": 8, "published": True, "first": "2090-03-07T19:00"}
    series = cast.manager.post("venues/tap-room/series/", {**plan, "repeat": "FREQ=WEEKLY;COUNT=3"})
    second, third = (f"events/{each['id']}/and-later/" for each in series.json()["events"][1:])
    changed = cast.manager.api("PATCH", second, {"seats": 12}).json()
    assert [each["seats"] for each in changed["events"]] == [8, 12, 12]
    moved = {"starts_at": "2090-03-15T20:00-05:00"}
    assert "repeat" in cast.manager.api("PATCH", second, moved).json()["errors"]
    cast.manager.api("PATCH", second, {**moved, "repeat": "FREQ=WEEKLY;COUNT=2"})
    cast.manager.post(f"{third}cancel/")
    dates = cast.manager.get(f"series/{changed['id']}/").json()["events"]
    assert [(each["starts_at"][5:16], each["cancelled"]) for each in dates] == [
        ("03-07T19:00", False),
        ("03-15T20:00", False),
        ("03-22T20:00", True),
    ]
    assert cast.manager.post(f"events/{cast.event().pk}/and-later/cancel/").status_code == 409


def test_past_events_are_listed_on_request(cast):
    past, _coming = cast.event(starts_at=timezone.now() - timedelta(days=9)), cast.event()
    listed = results(cast.host.get("venues/tap-room/events/?past=true"))
    assert [each["id"] for each in listed] == [str(past.pk)]


def test_an_invitation_opens_the_event_until_it_is_withdrawn(cast):
    path = f"events/{cast.event(visibility='invitation').pk}/invitations/"
    made = cast.manager.post(path, {"name": "Ivy"}).json()
    assert cast.manager.post(path, {"name": "ivy"}).json()["code"] == "already_invited"
    assert results(cast.manager.get(path)) == [made]
    assert cast.nobody.browser.get(made["url"]).status_code == 200
    cast.manager.api("DELETE", f"{path}{made['key']}/")
    assert cast.nobody.browser.get(made["url"]).status_code == 404


def test_a_booking_is_restored_or_seated_out_of_turn(cast):
    event = cast.event(seats=1)
    ana, bo = book(event, party("Ana")), book(event, party("Bo", 2), waitlist=True)
    cast.host.post(f"bookings/{ana.pk}/cancel/")
    cast.host.post(f"bookings/{ana.pk}/restore/")
    assert statuses(ana, bo) == "confirmed waiting"
    assert cast.host.post(f"bookings/{bo.pk}/seat/").json()["status"] == "confirmed"
    assert cast.host.get(f"events/{event.pk}/").json()["seats"] == 3


def test_suspect_bookings_are_cleared_or_vouched_for(cast):
    path = f"events/{cast.event().pk}/"
    for number in range(6):
        cast.nobody.post(
            f"{path}bookings/", {"name": f"N{number}", "email": f"{number}@example.com"}
        )
    real, *made_up = (each["id"] for each in results(cast.host.get(f"{path}suspects/")))
    cast.host.post(f"{path}suspects/", {"made_up": made_up, "real": [real]})
    assert (cast.host.get(path).json()["seats_left"], len(made_up)) == (11, 5)


def test_the_door(cast):
    earlier, event = cast.event(booked=1), cast.event(entry="door", price=500)
    path, guest = f"events/{event.pk}/", book(event, party("Bo", 2)).tickets.last()
    step = {"name": "Cy", "checked_in": True, "paid": True}
    ticket = cast.host.api("PATCH", f"tickets/{guest.pk}/", step).json()
    assert (ticket["name"], ticket["checked_in"], ticket["paid"]) == ("Cy", True, 500)
    (ana,) = results(cast.host.get(f"{path}walk-ins/?name=rey"))
    assert ana["player"] == str(earlier.bookings.get().own_ticket.player_id)
    cast.host.post(f"{path}walk-ins/", {"player": ana["player"]})
    assert [cast.host.post(f"{path}walk-ins/", {"name": "Di"}).status_code for _ in "12"] == [
        201,
        400,
    ]
    figures = cast.host.post(f"{path}check-in/").json()
    assert (figures["here"], figures["takings"], figures["owed"]) == (4, 500, 1500)
    cast.host.api("PATCH", f"tickets/{guest.pk}/", {"checked_in": False, "paid": False})
    figures = cast.host.get(f"{path}door/").json()
    assert (figures["here"], figures["takings"]) == (3, 0)


def test_a_message_goes_once_and_only_if_the_site_sends_mail(cast, settings, mailoutbox):
    path = f"events/{cast.event(booked=2).pk}/messages/"
    message, key = {"subject": "Parking", "body": "Use the lot."}, {"Idempotency-Key": "1"}
    assert cast.host.post(path, message).json()["code"] == "no_mail"
    settings.EMAIL_URL = "smtp://127.0.0.1"
    for _ in range(2):
        assert cast.host.post(path, message, headers=key).json()["recipients"] == 2
    run_due()
    assert [each.subject for each in mailoutbox].count("Parking") == 2
    assert len(results(cast.host.get(path))) == 1


def test_a_guest_list_is_previewed_imported_and_brought_up_to_date(cast):
    event = cast.event()

    def upload(text, **fields):
        file = SimpleUploadedFile("list.csv", f"Name,Email\n{text}".encode())
        path = f"/api/v1/events/{event.pk}/guest-list/"
        return cast.host._api.post(path, {"file": file, **fields}).json()

    both = "Ana Ruiz,ana@example.com\nBo Lee,\n,x@example.com"
    seen = upload(both, preview=True)
    assert ([each["match"] for each in seen["parties"]], len(seen["skipped"])) == (["new"] * 2, 1)
    assert not event.bookings.exists()
    upload(both)
    assert (
        upload("Ana Ruiz,ana@example.com", cancel_unlisted=True)["parties"][0]["match"] == "booked"
    )
    assert statuses(*event.bookings.order_by("name")) == "confirmed cancelled"


def test_a_club_night(cast):
    Venue.objects.filter(pk=cast.venue.pk).update(is_private=True)
    members = "venues/tap-room/members/"
    ana, bo, cy = (
        cast.manager.post(members, {"name": name, "kind": kind, "address": f"{name}’s"}).json()
        for name, kind in (("Ana", "regular"), ("Bo", "regular"), ("Cy", "substitute"))
    )
    cast.manager.api("PATCH", f"members/{bo['id']}/", {"before": ana["id"]})
    assert [each["name"] for each in results(cast.manager.get(members))] == ["Bo", "Ana", "Cy"]
    assert cast.manager.post(f"members/{cy['id']}/renew-link/").json()["url"] != cy["url"]
    assert cast.manager.post(f"members/{cy['id']}/mail-link/").json()["code"] == "no_mail"
    event = f"events/{cast.event(seats=2).pk}/"
    cast.manager.post("venues/tap-room/rota/fill/")
    assert cast.host.get(f"{event}club/").json()["hostess"] == bo["id"]
    cast.manager.api("PUT", f"{event}club/hostess/", {"member": ana["id"]})
    assert cast.host.get(event).json()["address"] == "Ana’s"
    cast.host.post(f"{event}club/ask/")
    cast.host.post(f"{event}club/replies/", {"member": bo["id"], "reply": "no"})
    cast.host.post(f"{event}club/box/", {"name": "bell", "packed": True})
    night = cast.host.post(f"{event}club/dishes/", {"what": "Pie", "member": ana["id"]}).json()
    assert [each["reply"] for each in night["replies"]] == ["no", "yes", "asked"]
    assert [each["name"] for each in night["box"] if each["packed"]] == ["bell"]
    (dish,) = night["dishes"]
    assert dish["by"] == "Ana"
    assert cast.host.api("DELETE", f"{event}club/dishes/{dish['id']}/").json()["dishes"] == []
