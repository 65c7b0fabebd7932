"""Test every kind of mail, as a real SMTP server receives it."""

import io
import re
from datetime import timedelta

import pytest
import vobject
import zxingcpp
from django.test import Client
from PIL import Image

from bookings.reservations.booking import book, cancel
from bookings.reservations.emails.reminders import reminder_time
from bookings.reservations.party import Party
from core.outbox.models import Job
from core.outbox.runner import run_due
from tests.cast import everything, party

SITE = "https://bunco.example.com"


@pytest.fixture
def inbox(mail_server, settings, online):
    """Return a function that runs the jobs, and gives the mail that has come since last time."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port

    def collect():
        mail_server.envelopes.clear()
        run_due()
        assert not Job.objects.exclude(last_error="").exists()
        return mail_server.mails()

    return collect


def text_of(mail):
    return mail.get_body("plain").get_content()


def part_of(mail, kind):
    return next(each for each in mail.walk() if each.get_content_type() == kind)


def write(cast, event, **fields):
    message = {"audience": "booked", "subject": "Parking", "body": "Use the **back** lot."}
    return cast.host.sends(f"/manage/e/{event.pk}/write/", message, **fields)


def test_a_confirmation_has_text_html_a_calendar_file_and_her_qr_code(cast, inbox):
    event = cast.event()
    link = SITE + book(event, party("Ana")).get_absolute_url()
    (mail,) = inbox()
    html, picture = mail.get_body("html").get_content(), part_of(mail, "image/png")
    assert link in text_of(mail)
    assert link in html
    assert f"cid:{picture['Content-ID'].strip('<>')}" in html
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(picture.get_content()))).text == link
    entry = vobject.readOne(part_of(mail, "text/calendar").get_content()).vevent
    assert entry.dtstart.value == event.starts_at.replace(microsecond=0)
    assert mail["List-Unsubscribe"] is None


@pytest.mark.parametrize(
    "name",
    [
        'Ruiz, Ana "Ace"',
        "Zoë O’Neil & 王芳",
        "Eve\r\nBcc: all@example.com",
        "A <a@example.com>; b:",
        "é" * 20,
    ],
)
def test_no_name_breaks_a_header(cast, inbox, mail_server, name):
    cast.venue.name = name
    cast.venue.save()
    event = cast.event()
    event.title = name
    event.save()
    book(event, Party(name, "ana@example.com"))
    (mail,) = inbox()
    flat, sender = " ".join(name.split()), " ".join(name.replace("@", " at ").split())
    assert mail_server.envelopes[0].rcpt_tos == ["ana@example.com"]
    assert [each.display_name for each in mail["From"].addresses] == [sender]
    assert (mail["Subject"].strip(), mail["Bcc"]) == (
        f"Your ticket for {flat} ({event.local_start:%b %-d})",
        None,
    )
    assert not mail.defects


def test_opening_any_link_in_any_mail_changes_nothing(cast, inbox):
    event = cast.event(seats=2)
    first = book(event, party("Ana", 2))
    book(event, party("Bo"), waitlist=True)
    mails = inbox()
    cancel(first)
    write(cast, event)
    mails += inbox()
    links = {link for mail in mails for link in re.findall(rf"{SITE}(\S+)", text_of(mail))}
    before = everything()
    for link in links:
        assert Client().head(link).status_code == Client().get(link).status_code == 200
    assert (len(mails), len(links)) == (5, 4)
    assert everything() == before


def test_one_click_stops_staff_messages_but_not_her_ticket(cast, inbox):
    event = cast.event(booked=2)
    inbox()
    for _ in range(2):
        write(cast, event)
    mail, _other = inbox()
    assert "<strong>back</strong>" in mail.get_body("html").get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(rf"<{SITE}(\S+)>", mail["List-Unsubscribe"].strip())[1]
    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert "tell them yourself: Ana Reyes" in " ".join(write(cast, event, subject="More").split())
    book(cast.event(), party("Ana Reyes"))
    assert [(each["To"], each["Subject"][:11]) for each in inbox()] == [
        ("bo.okafor@example.com", "More"),
        ("ana.reyes@example.com", "Your ticket"),
    ]


def test_moving_or_cancelling_tells_everyone_booked_or_waiting(cast, inbox):
    event = cast.event(seats=2, booked=2)
    book(event, party("Zed"), waitlist=True)
    cancel(book(event, party("Gone"), waitlist=True))
    inbox()
    cast.manager.api("PATCH", f"events/{event.pk}/", {"title": "Bunco", "theme": "Hats"})
    assert inbox() == []
    cast.manager.api("PATCH", f"events/{event.pk}/", {"starts_at": "2090-07-01T19:00-05:00"})
    moved = inbox()
    assert ["Saturday, July 1, 2090 · 7:00 PM" in text_of(each) for each in moved] == [True] * 3
    for _ in range(2):
        cast.manager.sends(f"/manage/e/{event.pk}/cancel/", note="Burst pipe")
    off = inbox()
    assert ["Burst pipe" in text_of(each) for each in off] == [True] * 3
    hers = next(each for each in off if each["To"].startswith("ana"))
    assert "STATUS:CANCELLED" in part_of(hers, "text/calendar").get_content()


def test_one_reminder_comes_the_morning_before_wherever_the_night_has_moved(cast, inbox, clock):
    event = cast.event(booked=2)
    inbox()
    first_planned = reminder_time(event)
    later = (event.starts_at + timedelta(days=2)).isoformat()
    cast.manager.api("PATCH", f"events/{event.pk}/", {"starts_at": later})
    cancel(event.bookings.get(name="Bo Okafor"))
    inbox()
    clock.move_to(first_planned + timedelta(minutes=1))
    assert inbox() == []
    clock.shift(timedelta(days=2))
    assert [(each["To"][:3], each["Subject"]) for each in inbox()] == [
        ("ana", "Reminder: Tuesday bunco (Jan 13)")
    ]
    clock.shift(timedelta(hours=5))
    assert inbox() == []


def test_with_no_mail_the_pages_say_so_and_nothing_is_queued(cast):
    event = cast.event(booked=1)
    page = write(cast, event)
    assert "does not send mail" in page
    assert "Copy the text" in page
    assert not event.messages.exists()
