from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client, RequestFactory

from bookings.reservations.booking import book
from bookings.reservations.floods import suspects
from bookings.reservations.party import Party
from core.limits.networks import network_of
from core.outbox.runner import run_due
from tests.cast import party, statuses

pytestmark = pytest.mark.usefixtures("clock")


def stranger_books(event, number, network="203.0.113.7", email=None):
    body = {"name": f"P {number}", "email": email or f"p{number}@example.com", "waitlist": True}
    path = f"/api/v1/events/{event.pk}/bookings/"
    return Client(REMOTE_ADDR=network).post(path, body, "application/json")


def test_400_players_behind_one_address_all_book_and_find_their_tables(cast):
    event, code = cast.event(seats=400), cast.night().table(1).code
    for number in range(400):
        assert stranger_books(event, number).json()["status"] == "confirmed"
        assert [Client().post("/join/", {"code": each}).status_code for each in ("typo", code)] == [
            200,
            302,
        ]


def test_guessing_table_codes_is_stopped_for_that_network_and_for_a_while(cast, clock):
    code = cast.night().table(1).code
    guesses = [
        cast.nobody.browser.post("/join/", {"code": "CCCCCCCC"}).status_code for _ in range(501)
    ]
    assert (guesses[-2:], cast.nobody.browser.post("/join/", {"code": code}).status_code) == (
        [200, 429],
        429,
    )
    assert Client(REMOTE_ADDR="203.0.113.7").post("/join/", {"code": code}).status_code == 302
    clock.shift(600)
    assert cast.nobody.browser.post("/join/", {"code": code}).status_code == 302


def test_one_address_can_book_only_so_much_unless_limits_are_off(cast, settings):
    event = cast.event(seats=100)
    answers = [stranger_books(event, number, email="a@example.com") for number in range(31)]
    assert (answers[29].status_code, answers[30].json()["code"]) == (201, "rate_limited")
    settings.RATE_LIMITS = False
    assert stranger_books(event, 32, email="a@example.com").status_code == 201


def test_codes_are_limited_across_processes_and_other_mail_waits_without_blocking_them(
    cast, clock, mailoutbox
):
    event = cast.event(seats=100)
    for number in range(62):
        book(event, Party(f"P {number}", "a@example.com"))
    for _ in range(11):
        cache.clear()  # As another process would have it.
        page = Client().post("/sign-in/", {"email": "a@example.com"}, follow=True).text
    run_due()
    assert ("too many for now" in page, len(mailoutbox)) == (True, 70)
    clock.shift(timedelta(hours=1))
    run_due()
    assert len(mailoutbox) == 72


def test_only_our_own_proxys_word_counts(settings):
    def network(forwarded, address="10.0.0.1"):
        return network_of(
            RequestFactory().get("/", REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR=forwarded)
        )

    assert network("203.0.113.7") == network("203.0.113.8")
    settings.PROXIES = 1
    assert (
        network("1.1.1.1, 203.0.113.7") == network("2.2.2.2,203.0.113.7") != network("203.0.113.8")
    )
    assert network("2001:db8::1") == network("2001:db8::2") != network("2001:db8:1::1")


@pytest.mark.parametrize("networks", [1, 30])
def test_a_flood_is_noticed_and_cleared_in_one_step(cast, clock, mailoutbox, networks):
    event = cast.event(seats=12)
    regular = stranger_books(event, "regular", "198.51.100.1").json()["id"]
    clock.shift(3600)
    for number in range(15):
        stranger_books(event, number, f"203.0.113.{number % networks}")
    waiting = book(event, party("Zed"), waitlist=True)
    clock.shift(301)
    run_due()
    assert sorted(each.to[0] for each in mailoutbox if "real?" in each.subject) == [
        "manager@example.com",
        "owner@example.com",
    ]
    assert "Are these 15 bookings real?" in cast.host.sees(f"/manage/e/{event.pk}/bookings/")
    shown = [each.pk for each in suspects(event)]
    cast.host.sends(
        f"/manage/e/{event.pk}/bookings/clear/", clear="", shown=shown, ticked=shown[1:]
    )
    kept = event.bookings.filter(pk__in=[regular, shown[0]])
    assert (statuses(*kept, waiting), suspects(event)) == ("confirmed confirmed offered", [])


def test_a_small_night_that_strangers_fill_is_flagged_until_staff_vouch_for_them(cast):
    event = cast.event(seats=6)
    for number in range(3):
        party = {"name": f"N{number}", "email": f"{number}@example.com", "seats": 2}
        cast.nobody.post(f"events/{event.pk}/bookings/", party)
    door, shown = f"/manage/e/{event.pk}/", list(event.bookings.values_list("pk", flat=True))
    assert "Check bookings" in cast.host.sees("/manage/v/tap-room/")
    assert "3 bookings are marked as real" in cast.host.sends(f"{door}bookings/clear/", shown=shown)
    assert "may be made up" not in cast.host.sees(door)
    cast.host.sends(f"{door}bookings/clear/", doubt="")
    assert "3 bookings may be made up" in cast.host.sees(door)
