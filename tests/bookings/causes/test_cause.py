"""Test a benefit's cause, its sponsors, and its other income and expenses."""

from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from bookings.causes.editing import add_sponsor, cause_of, set_cause
from bookings.causes.entries import add_entry, undo_entry
from bookings.causes.progress import received_so_far
from bookings.causes.templatetags.causes import in_turn
from bookings.events.copying import copy_event
from bookings.events.planning import cancel_event
from bookings.reservations.booking import cancel
from tests.bookings.price_lists.benefit import Benefit
from tests.games.pages import Page


def logo():
    Image.new("RGB", (900, 300), "red").save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("logo.png", file.getvalue())


def test_the_page_shows_only_money_that_has_come_in(cast):
    benefit = Benefit(cast)
    event, page = benefit.event, benefit.event.get_absolute_url()
    form = {"name": "The Food Pantry", "goal": "5000", "save": ""}
    cast.manager.sends(f"/manage/e/{event.pk}/cause/", form)
    ana, bo = benefit.books("Ana", gift=10000), benefit.books("Bo")
    assert "<strong>$0</strong> received of our $5,000 goal" in cast.nobody.sees(page)
    benefit.takes(ana, 3000)
    benefit.takes(bo, 2500)
    cancel(bo)
    add_entry(event, 40000, "Auction", id=uuid4())
    add_entry(event, -15000, "Rent", id=uuid4())
    undo_entry(add_entry(event, 700, "A slip", id=uuid4()))
    undo_entry(add_entry(event, -900, "Another", id=uuid4()))
    assert received_so_far(event) == 43000
    assert "<strong>$430</strong> received of our $5,000 goal" in cast.nobody.sees(page)
    cancel_event(event)
    assert "received of our" not in cast.nobody.sees(page)


def test_a_night_with_no_cause_shows_none_of_it(cast):
    event = cast.event()
    set_cause(event, "The Food Pantry")
    cast.manager.sends(f"/manage/e/{event.pk}/cause/", {"remove": ""})
    event.refresh_from_db()
    assert not event.is_benefit
    assert "causes" not in cast.nobody.browser.get(event.get_absolute_url()).text


def test_two_chairs_each_change_their_own_field(cast):
    event = cast.event()
    set_cause(event, "The Pantry", goal=100000)
    event.refresh_from_db()
    first, second = (Page(cast.manager, f"/manage/e/{event.pk}/cause/") for _ in "12")
    first.press("Save the cause", {"goal": "2000"})
    second.press("Save the cause", {"name": "The Food Pantry"})
    assert (cause_of(event).name, cause_of(event).goal) == ("The Food Pantry", 200000)


def test_sponsors_show_on_the_page_the_table_cards_and_the_screen_between_rounds(cast):
    game = cast.night(8)
    event, screen = game.night.event, f"/screen/{game.night.screen_key}/"
    path = f"/manage/e/{event.pk}/sponsors/"
    cast.manager.sends(path, {"sponsor-name": "Hill Hardware", "sponsor-logo": logo()})
    cast.manager.sends(path, {"sponsor-name": "hill hardware"})
    picture = f"/pictures/{event.sponsors.get().logo}"
    for page in (event.get_absolute_url(), f"/manage/e/{event.pk}/print/table-cards/", screen):
        html = cast.manager.browser.get(page).text
        assert "hill hardware" in html
        assert picture in html
    game.tap(1, "one/1")
    assert "hill hardware" not in cast.nobody.sees(screen)
    game.tap(1, "bunco/1")
    assert "hill hardware" in cast.nobody.sees(screen)


def test_many_sponsors_take_turns():
    assert [in_turn(range(8), table) for table in (1, 2)] == [
        [0, 1, 2, 3, 4, 5],
        [6, 7, 0, 1, 2, 3],
    ]


def test_a_copy_keeps_the_cause_and_none_of_the_money(cast):
    event = cast.event()
    set_cause(event, "The Food Pantry", goal=100)
    add_sponsor(event, "Hill Hardware")
    add_entry(event, 40000, "Auction", id=uuid4())
    copy = cast.nobody.get(f"events/{(made := copy_event(event)).pk}/cause/")
    assert copy.status_code == 404  # It is a draft.
    copy = cast.manager.get(f"events/{made.pk}/cause/").json()
    assert (copy["cause"]["goal"], copy["received"], len(copy["sponsors"])) == (100, 0, 1)


def test_an_entry_is_made_once_and_undone_once(cast):
    path = f"events/{cast.event().pk}/ledger/"
    rent = {"id": str(uuid4()), "what": "Rent", "amount": -15000}
    first, again = (cast.manager.post(f"{path}lines/", rent) for _ in "12")
    assert (first.status_code, first.json()) == (201, again.json())
    assert cast.manager.post(f"{path}lines/", rent | {"amount": 1}).json()["code"] == "id_reused"
    assert (
        cast.manager.post(f"{path}lines/", rent | {"id": str(uuid4()), "amount": 0}).status_code
        == 400
    )
    ledger = cast.manager.get(path).json()
    assert (ledger["net"], ledger["totals"]["expense"], ledger["cash_box"]) == (-15000, -15000, 0)
    for _tap in "12":
        cast.manager.post(f"{path}lines/{rent['id']}/undo/")
    assert [each["amount"] for each in cast.manager.get(path).json()["lines"]] == [-15000, 15000]
