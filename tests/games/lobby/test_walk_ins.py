"""Tests a bar's lobby, where the door approves those who add themselves."""

import pytest

from bookings.events.capacity import occupancy_of
from bookings.reservations.booking import book
from bookings.reservations.models import Booking, Status, Ticket
from core.players.matching import player_for
from core.players.models import Player
from games.lobby.joining import MOST_WAITING, ask_to_join
from games.lobby.models import Arrival
from games.lobby.opening import open_lobby
from games.nights.hosting.starting import prepare_night
from league.history.erasing import erase
from league.history.exporting import her_data
from tests.bookings.price_lists.benefit import Benefit
from tests.cast import party
from tests.games.lobby.guests import Guest, names_on, press
from tests.league.scenes import signed_in


@pytest.fixture
def lobby(cast):
    return open_lobby(cast.event(seats=2, booked=1, entry="door", price=500))


def approve(cast, guest, who=""):
    return press(cast.host, guest.lobby.event, **{"approve": guest.arrival.pk, "as": who})


def test_she_holds_no_seat_and_is_off_the_tv_until_the_door_lets_her_in(cast, lobby):
    zed, event = Guest(lobby, "Zed Quill"), lobby.event
    assert "Almost in, Zed Quill" in zed.page
    assert (occupancy_of(event).left, Player.objects.count()) == (1, 1)
    assert "Zed" not in cast.nobody.sees(f"/screen/{prepare_night(event).screen_key}/")
    for path in ("", "door/?since=1"):
        assert "1 person asks to join" in cast.host.sees(f"/manage/e/{event.pk}/{path}")
    for _tap in range(2):
        assert "Zed Quill is checked in, and has yet to pay" in approve(cast, zed)
    zed.looks_again()
    assert zed.path == Ticket.objects.get(player__name="Zed Quill").get_absolute_url()


def test_she_is_told_if_she_is_turned_away_and_that_can_be_undone(cast, lobby):
    zed = Guest(lobby, "Zed")
    press(cast.host, lobby.event, refuse=zed.arrival.pk)
    assert "You were not let in" in zed.looks_again()
    approve(cast, zed)
    press(cast.host, lobby.event, refuse=zed.arrival.pk)  # From a page that was left open.
    zed.looks_again()
    assert zed.path.startswith("/ticket/")


def test_turning_them_all_away_spares_someone_who_came_since(cast, lobby):
    seen = " ".join(str(Guest(lobby, name).arrival.pk) for name in "AB")
    later = Guest(lobby, "Zed")
    assert "2 people are turned away" in press(cast.host, lobby.event, refuse=seen)
    assert "Almost in" in later.looks_again()
    assert "did not go through" in press(cast.host, lobby.event, refuse="nonsense")


def test_the_number_waiting_is_capped(cast, lobby):
    eager = Guest(lobby, "Name 0")
    assert "This phone has 4 people waiting" in [eager.types(f"Name {n}") for n in range(5)][-1]
    for number in range(4, MOST_WAITING):
        ask_to_join(lobby, f"Name {number}", f"phone {number}")
    assert "Too many people are waiting" in Guest(lobby, "Zed").page
    press(cast.host, lobby.event, refuse=eager.arrival.pk)
    assert "Almost in" in Guest(lobby, "Zed").page


def test_two_phones_that_type_one_name_wait_apart(cast, lobby):
    one, other = Guest(lobby, "Zed"), Guest(lobby, "Zed")
    approve(cast, one)
    assert "Almost in" in other.looks_again()
    assert "Who is “Zed”?" in approve(cast, other)
    approve(cast, other, "new")
    assert all("Checked in" in each.looks_again() for each in (one, other))
    assert one.path != other.path


@pytest.mark.parametrize("is_waitlisted", [False, True])
def test_a_phone_that_is_matched_to_a_booking_never_gets_its_link(cast, lobby, is_waitlisted):
    ticket = book(lobby.event, party("Pat Lee", 1 + is_waitlisted), waitlist=True).own_ticket
    pat = Guest(lobby, "Pat Lee")
    assert "Who is “Pat Lee”?" in approve(cast, pat)
    assert "this phone got no link" in approve(cast, pat, ticket.player_id)
    assert Ticket.objects.get(pk=ticket.pk).checked_in_at
    pages = pat.looks_again() + pat.types("Pat Lee") + pat.sees(lobby.get_absolute_url())
    assert "You are checked in" in pages
    assert ticket.key not in pages


def test_a_returning_player_keeps_her_history_but_the_phone_must_ask_for_it(cast, lobby):
    regular = player_for(cast.venue, "Pat Lee")
    pat, account = Guest(lobby, "pat"), signed_in("someone@example.com")
    assert "Pat Lee" in approve(cast, pat)
    approve(cast, pat, regular.pk)
    pat.looks_again()
    ticket = Ticket.objects.get(player=regular)
    assert pat.path == ticket.get_absolute_url()
    assert "Staff will see your request" in account.sends(f"{pat.path}claim/")
    assert account.post("me/claims/", {"ticket": ticket.key}).json()["status"] == "waiting"
    assert list(account.user.claims.values_list("player", flat=True)) == [None]


def test_a_player_of_another_venue_cannot_be_chosen(cast, lobby):
    approve(cast, Guest(lobby, "Pat"), player_for(cast.other_venue, "Pat").pk)
    assert names_on(lobby.event) == ["Ana Reyes"]


def test_a_latecomer_is_asked_about_on_the_console_and_comes_into_the_game(cast):
    game = cast.night(players=7)
    lobby, version = open_lobby(game.event), game.night.version
    zed = Guest(lobby, "Zed Quill")
    assert game.night.version > version
    assert "Zed Quill" in cast.host.sees(f"/manage/e/{game.id}/night/")
    assert "Zed" not in cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    path = f"/manage/e/{game.id}/lobby/step/?from=console"
    assert "Round 1 of" in cast.host.sends(path, approve=zed.arrival.pk)
    assert "Sit across from" in zed.looks_again()
    assert "Zed Q." in cast.nobody.sees(f"/screen/{game.night.screen_key}/")


def test_nobody_is_let_in_once_the_night_has_ended(cast):
    game = cast.night()
    zed = Guest(open_lobby(game.event), "Zed")
    game.play_round().finish()
    assert "This night has ended" in approve(cast, zed)
    assert "This night is over" in zed.looks_again()


def test_the_api_does_what_the_door_does(cast):
    path = f"events/{cast.event().pk}/lobby/"
    assert cast.host.get(path).json() == {"open": False, "code": None, "url": None, "waiting": 0}
    first = cast.host.api("PUT", path, {"open": True}).json()
    second = cast.host.post(f"{path}code/").json()
    assert first["code"] != second["code"]
    for name in ("Yo", "Zed"):
        cast.nobody.sends(second["url"], name=name)
    yo, zed = cast.host.get(f"{path}arrivals/").json()["results"]
    assert cast.host.post(f"{path}arrivals/{yo['id']}/refuse/").json()["status"] == "refused"
    admitted = cast.host.post(f"{path}arrivals/{zed['id']}/approve/").json()
    assert admitted["ticket"] == str(Ticket.objects.get().pk)
    assert cast.host.api("PUT", path, {"open": False}).json()["code"] is None


def test_what_she_typed_is_exported_and_erased_with_her(cast, lobby):
    ana = signed_in("ana.reyes@example.com")
    Guest(lobby, "ana reyes")
    Guest(lobby, "Zed")
    assert [each["name"] for each in her_data(ana.user)["joined_by_code"]] == ["ana reyes"]
    erase(ana.user)
    assert [each.name for each in Arrival.objects.all()] == ["Zed"]


def test_a_walk_in_at_a_benefit_owes_the_price_of_a_seat(cast):
    lobby = open_lobby(Benefit(cast).event)
    assert "what a seat costs" in cast.nobody.sees(lobby.get_absolute_url())
    assert "Zed is checked in, and has yet to pay" in approve(cast, Guest(lobby, "Zed"))


def test_a_phone_that_is_matched_to_a_supporter_gets_a_seat_and_not_her_link(cast):
    benefit = Benefit(cast)
    gift = benefit.books("Ana", people=1, gift=2000)
    Booking.objects.filter(pk=gift.pk).update(status=Status.SUPPORTER, seats=0)
    ana = Guest(open_lobby(benefit.event), "Ana")
    approve(cast, ana, gift.own_ticket.player_id)
    ana.looks_again()
    assert names_on(benefit.event) == ["Ana"]
    assert ana.path.startswith("/ticket/")
    assert ana.path != gift.get_absolute_url()


def test_where_friends_come_in_at_once_the_host_says_who_a_regular_is(cast):
    regular = book(cast.event(), party("Ana Ruiz")).own_ticket.player
    lobby = open_lobby(cast.event(), admits_at_once=True)
    assert Guest(lobby, "An").path.startswith("/ticket/")
    ana = Guest(lobby, "Ana")
    assert "Almost in, Ana" in ana.page
    assert "Ana Ruiz" in approve(cast, ana)
    approve(cast, ana, regular.pk)
    assert regular.tickets.count() == 2
