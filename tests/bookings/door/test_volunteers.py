"""A volunteer's link opens one night's door, for a while, and shows nothing private."""

import re
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from bookings.door.models import Volunteer
from bookings.door.volunteers import revoke_link, volunteers_of
from bookings.events.models import Event
from bookings.reservations.booking import book, cancel
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import Party
from core.audit.models import LogEntry
from core.players.matching import player_for
from core.ui.qr import qr_png
from tests.bookings.door.desks import Door, volunteers_door, words
from tests.bookings.price_lists.benefit import Benefit, now
from tests.cast import everything

LINK = re.compile(r"/door/\w{24}/")


def status(door):
    return door.person.browser.get(door.path).status_code


def test_her_link_is_shown_once_and_stored_as_a_hash(benefit, cast, host):
    form = {"id": uuid4(), "name": "María O’Neil"}
    link = LINK.search(cast.host.sends(f"{host.path}volunteers/", form))[0]
    assert "María O’Neil at the door" in words(cast.nobody.sees(link))
    assert link.split("/")[2] not in repr(everything())
    again = cast.host.sends(f"{host.path}volunteers/", form)
    assert "cannot be shown twice" in again
    assert not LINK.search(again)
    assert "is a volunteer already" in cast.host.sends(f"{host.path}volunteers/", form, id=uuid4())
    assert volunteers_of(benefit.event) == ["María O’Neil"]


def test_her_name_is_on_what_she_takes(benefit, cast, ana):
    volunteers_door(benefit, "李娜").takes_all(ana)
    assert cast.host.get(f"bookings/{ana.pk}/takings/").json()["results"][0]["by"] == "李娜"
    assert LogEntry.objects.latest("pk").by.label == "李娜"
    assert "李娜" in cast.manager.sees(f"/manage/e/{benefit.event.pk}/money/")


def test_a_revoked_link_does_nothing_and_a_new_one_keeps_her_takings(benefit, cast, ana, val, host):
    val.takes(ana, "20")
    page = f"{host.path}volunteers/{val.volunteer.pk}/"
    cast.host.sends(page, revoke="")
    assert "Ask the host for a new one." in val.takes_all(ana)
    assert (status(val), ana.takings.count()) == (410, 1)
    asked = {"new_link": Volunteer.objects.get().link_mark}
    new = Door(benefit, val.person, LINK.search(cast.host.sends(page, asked))[0], "steps/")
    assert "No link was made" in cast.host.sends(page, asked)  # She reloads the page.
    assert status(val) == 404
    assert "You have taken $20" in new.sees()


@pytest.mark.parametrize("moved_by", [0, 30, -3])
def test_the_link_ends_with_the_day_after_the_night_wherever_that_is(clock, benefit, val, moved_by):
    starts_at = benefit.event.starts_at + timedelta(days=moved_by)  # At noon in Chicago.
    Event.objects.update(starts_at=starts_at)
    clock.move_to(starts_at + timedelta(hours=35, minutes=58))
    assert status(val) == 200
    clock.shift(timedelta(minutes=3))
    assert "It ended the day after the night." in val.sees()
    assert status(val) == 410


def test_a_cancelled_night_closes_the_link(val):
    Event.objects.update(is_cancelled=True)
    assert "The night is canceled." in val.sees()


def test_the_link_signs_nobody_in_or_out(cast, ana, val):
    val.takes_all(ana)
    assert "sessionid" not in val.person.browser.cookies
    val.person = cast.outsider
    val.sells(ana, dinners=1)
    assert {each.by.label for each in ana.takings.all()} == {"Val"}
    assert cast.outsider.browser.get("/manage/v/elsewhere/").status_code == 200


def test_she_is_sent_no_address_key_or_note_and_no_link_out_of_her_door(benefit, cast, ana, val):
    typed = (("Contact?", f"ana.home@example.org or {ana.get_absolute_url()}"),)
    bo = book(benefit.event, Party("bo@example.com", "bo@example.com", (), typed, "555-0100"))
    Event.objects.update(seats=3)
    book(benefit.event, Party("Cy Ann", "cy@example.com", ("", "")), waitlist=True)
    player_for(cast.venue, "Anabel", "anabel@example.com")
    benefit.takes(ana, 500)
    val.takes_all(bo)
    cancel(bo)
    Booking.objects.filter(pk=ana.pk).update(answers=dict(typed), note="555-0100")
    pages = ["", "?name=an", "?all=1", "steps/?since=1", "walk-in/?name=an", "taken/"]
    pages += [f"bills/{ana.pk}/", f"bills/{bo.pk}/", "bills/new/?name=Sue"]
    sent = "".join(val.person.sees(val.path + each) for each in pages)
    sent += "".join(str(val.scans(each.get_absolute_url())) for each in Ticket.objects.all())
    assert "Cy Ann" in sent
    private = ["@", "555-0100", "Anabel", *Ticket.objects.values_list("key", flat=True)]
    assert [each for each in private if each in sent] == []
    links = re.findall(r'(?:href|action|src|data-url|data-walk-ins)="([^"]+)"', sent)
    allowed = (val.path, "/static/", "/manifest.webmanifest")
    assert {each for each in links if not each.startswith(allowed)} == set()


def test_she_undoes_only_her_own(ana, val, wyn, host):
    wyn.takes(ana, "50")
    wyn.sells(ana, dinners=1)
    payment, sale = ana.takings.all()
    before = everything()
    assert "Undo" not in val.sees(f"bills/{ana.pk}/")
    assert "someone else" in val.taps(no_cash=f"{ana.pk}:{payment.pk}")
    assert "someone else" in val.on_bill(ana, undo=payment.uid)
    assert "someone else" in val.on_bill(ana, undo=sale.uid)
    assert everything() == before
    host.on_bill(ana, undo=payment.uid)
    assert now(ana).owed == 17200


def test_she_cannot_undo_her_sale_once_another_was_paid_for_it(ana, val, wyn):
    val.sells(ana, dinners=1, method="later")
    wyn.takes_all(ana)
    sale = ana.purchases.exclude(sale=None).get().sale
    assert "someone else took its money" in val.on_bill(ana, undo=sale)


def test_the_staffs_buttons_do_nothing_for_her(benefit, ana, val):
    benefit.takes(ana, 20000)
    val.lets_in(name="Pat")
    pat, before = Booking.objects.get(name="Pat"), everything()
    for button in ({"unpaid": ana.pk}, {"give_back": ana.pk}, {"paid": pat.pk}):
        val.taps(**button)
        val.on_bill(ana, **button)
    val.lets_in(remove=pat.pk)
    assert "Only staff" in val.on_bill(ana, purchase=ana.purchases.first().pk, to=0)
    assert everything() == before


def test_another_night_of_the_venue_is_closed_to_her(cast, val):
    zed = Benefit(cast).books("Zed")
    before = everything()
    assert val.person.browser.get(f"{val.path}bills/{zed.pk}/").status_code == 404
    val.taps(here=zed.pk)
    val.takes_all(zed)
    val.lets_in(arrive=zed.own_ticket.player_id)
    assert val.scans(zed.get_absolute_url())["words"] == "That ticket is not for this night."
    assert everything() == before


def test_she_takes_the_one_price_of_a_night_with_no_price_list(benefit, cast):
    benefit.event = cast.event(entry="door", price=500)
    bo = book(benefit.event, Party("Bo", "bo@example.com", ("Cy",)))
    val = volunteers_door(benefit)
    assert "2 × Seat $10 paid" in val.takes_all(bo)
    assert "Sell" not in val.sees(f"bills/{bo.pk}/")


def test_someone_whose_link_was_revoked_unused_is_not_thanked(benefit, ana, val, wyn):
    val.taps(here=ana.pk)
    volunteers_door(benefit, "Xi")
    for each in (val, wyn):
        revoke_link(each.volunteer)
    assert volunteers_of(benefit.event) == ["Val", "Xi"]


def test_the_api_gives_a_link_once_and_revokes_it(benefit, cast):
    path, body = f"events/{benefit.event.pk}/volunteers/", {"id": str(uuid4()), "name": "Val"}
    first, again = (cast.host.post(path, body).json() for _twice in range(2))
    assert again == first | {"url": None}
    assert cast.nobody.browser.get(first["url"]).status_code == 200
    cast.host.api("DELETE", f"{path}{first['id']}/link/")
    assert cast.nobody.browser.get(first["url"]).status_code == 410
    assert [each["revoked"] for each in cast.host.get(path).json()["results"]] == [True]


def test_a_scan_says_how_a_ticket_stands(benefit, ana, val):
    link = f"https://bunco.example.com{ana.get_absolute_url()}"
    assert val.scans(link) == {
        "words": "This is Ana’s ticket.",
        "party": str(ana.pk),
        "is_good": True,
        "seen": val.scans(link)["seen"],
    }
    val.taps(here=ana.pk)
    assert val.scans(link)["words"].startswith("Ana was already checked in at")
    cancel(ana)
    assert val.scans(link)["words"].startswith("Ana has no seat.")
    assert val.scans("\0 a menu")["words"] == "That code is not a ticket."


def test_a_picture_is_read_only_if_it_is_a_small_jpeg(benefit, ana, val):
    code = Image.open(BytesIO(qr_png(f"https://bunco.example.com{ana.get_absolute_url()}")))

    def said_of(side, kind="JPEG", keep=None):
        code.convert("L").resize((side, side)).save(file := BytesIO(), kind)
        picture = SimpleUploadedFile("blob", file.getvalue()[:keep])
        return val.person.browser.post(f"{val.path}scan/", {"picture": picture}).json()["words"]

    assert said_of(1600) == "This is Ana’s ticket."
    for said in (said_of(1601), said_of(400, "PNG"), said_of(400, keep=900)):
        assert said.startswith("No code could be read")
