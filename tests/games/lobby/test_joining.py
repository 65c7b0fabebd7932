"""Tests a lobby that lets friends in at once, and what every lobby's code does."""

from datetime import timedelta

import pytest

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from bookings.reservations.party_changes import hand_over
from core.limits import rates
from core.refusal import Refused
from games.lobby import opening
from games.lobby.models import Arrival, Lobby
from games.lobby.opening import close_lobby, forget_old_arrivals, open_lobby
from games.nights.hosting.starting import prepare_night
from games.nights.models import Night
from tests.games.lobby.guests import Guest, names_on, press


@pytest.fixture
def lobby(cast):
    return open_lobby(cast.event(seats=4), admits_at_once=True)


def page_of(lobby, more=""):
    return f"/manage/e/{lobby.pk}/lobby/{more}"


def test_each_friend_types_her_name_and_has_her_link(cast, lobby, online, mailoutbox):
    guests = [Guest(lobby, f"Friend {letter}") for letter in "ABCDEF"]
    assert [each.path for each in guests] == [
        Ticket.objects.get(player__name=f"Friend {letter}").get_absolute_url()
        for letter in "ABCDEF"
    ]
    assert "Start with 6 players" in cast.host.sees(page_of(lobby))
    for _tap in range(2):
        assert "Round 1 of" in press(cast.host, lobby.event, start="")
    assert "Find your seat, and wait" in guests[0].looks_again()
    assert mailoutbox == []


def test_a_name_that_is_there_gives_only_its_own_browser_the_link(lobby):
    ana = Guest(lobby, "Ana Reyes")
    link = ana.path
    other = Guest(lobby, "ana  REYES")
    assert "is here already" in other.page
    assert link.split("/")[2] not in other.page
    assert "Continue as" not in other.sees(lobby.get_absolute_url())
    assert "Continue as Ana Reyes" in ana.sees(lobby.get_absolute_url())
    ana.types("ana reyes")
    assert (ana.path, names_on(lobby.event)) == (link, ["Ana Reyes"])


def test_a_seat_that_was_handed_on_is_not_followed(lobby):
    ana = Guest(lobby, "Ana")
    Ticket.objects.update(checked_in_at=None)
    theirs = hand_over(Ticket.objects.get(), "Sub", "")
    assert theirs.key not in ana.sees(ana.arrival.get_absolute_url())


@pytest.mark.parametrize(("name", "says"), [(" ", "Type your name"), ("x" * 81, "at most 80")])
def test_a_bad_name_is_refused(lobby, name, says):
    assert says in Guest(lobby, name).page
    assert names_on(lobby.event) == []


def test_the_hostess_adds_herself_and_someone_with_no_phone(cast, lobby):
    cast.host.sends(page_of(lobby), name="Grandma")
    page = cast.host.sends(page_of(lobby), name="Hana", me="")
    assert Ticket.objects.get(player__name="Hana").get_absolute_url() in page
    assert "This is me" not in page
    assert "Grandma is on the list" in cast.host.sends(page_of(lobby), name="Grandma")
    assert names_on(lobby.event) == ["Grandma", "Hana"]


def test_someone_who_is_renamed_keeps_her_link(cast, lobby):
    ana = Guest(lobby, "Anna")
    cast.host.sends(page_of(lobby, f"people/{Ticket.objects.get().pk}/"), name="Ana", rename="")
    ana.types("Anna")  # By the Back button.
    assert names_on(lobby.event) == ["Ana"]
    assert ana.path == Ticket.objects.get().get_absolute_url()


def test_someone_who_is_removed_must_ask_and_can_be_put_back(cast, lobby):
    troll, ticket = Guest(lobby, "Troll"), Ticket.objects.get()
    for _tap in range(2):
        cast.host.sends(page_of(lobby, f"people/{ticket.pk}/"), remove="")
    assert "Almost in" in troll.types("Another Name")
    assert names_on(lobby.event) == []
    for _tap in range(2):
        press(cast.host, lobby.event, put_back=ticket.pk)
    assert names_on(lobby.event) == ["Troll"]
    assert Ticket.objects.get().key == ticket.key


def test_a_latecomer_waits_for_the_hostess(cast, lobby):
    for name in ("Ana", "Bo"):
        Guest(lobby, name)
    press(cast.host, lobby.event, start="")
    assert "Almost in" in Guest(lobby, "Cy").page
    assert names_on(lobby.event) == ["Ana", "Bo"]


def test_one_player_cannot_start(cast, lobby):
    Guest(lobby, "Ana")
    assert "Start once two are in" in press(cast.host, lobby.event, start="")
    assert not Night.objects.exclude(status="planned").exists()


def test_a_registered_check_keeps_people_out_by_every_way_in(cast, lobby, monkeypatch):
    def is_full(_event):
        raise Refused("full", "The game is full.")

    Guest(lobby, "Ana")
    ticket = Ticket.objects.get()
    cast.host.sends(page_of(lobby, f"people/{ticket.pk}/"), remove="")
    monkeypatch.setattr(opening, "_arrival_checks", [is_full])
    assert "The game is full." in Guest(lobby, "Bo").page
    assert "The game is full." in cast.host.sends(page_of(lobby), name="Cy")
    assert "The game is full." in press(cast.host, lobby.event, put_back=ticket.pk)
    assert names_on(lobby.event) == []


def test_the_page_for_a_tables_code_takes_a_lobbys_under_the_same_limit(cast, lobby, settings):
    typed = f"{lobby.code[:4]} {lobby.code[4:]}".lower()
    assert "Join the game" in cast.nobody.sends("/join/", code=typed)
    settings.RATE_LIMITS = True
    cast.nobody.sends("/join/", code="AAAAAAAA")
    rates.Usage.objects.update(count=rates.WRONG_TABLE_CODES.most)
    assert "too many" in cast.nobody.sends("/join/", code=typed)


def test_a_lobbys_code_does_not_open_the_screen_that_would_show_the_next(cast, lobby):
    key = prepare_night(lobby.event, 1).screen_key
    assert "That code is for joining" in cast.nobody.sends("/tv/", code=lobby.code)
    assert key not in cast.nobody.sees(lobby.get_absolute_url())


def test_a_replaced_code_stops_and_a_second_tap_keeps_the_new_one(cast, lobby):
    ana = Guest(lobby, "Ana")
    press(cast.host, lobby.event, replace=lobby.code)
    new = Lobby.objects.get()
    press(cast.host, lobby.event, replace=lobby.code)
    assert Lobby.objects.get().code == new.code != lobby.code
    assert "no longer works" in Guest(lobby, "Bo").page
    assert "No table in play" in cast.nobody.sends("/join/", code=lobby.code)
    assert "Continue as Ana" in ana.sees(new.get_absolute_url())


@pytest.mark.parametrize("end", ["finished", "canceled", "long past", "stopped"])
def test_the_code_ends_with_the_night(cast, clock, end):
    game = cast.night()
    lobby = open_lobby(game.event)
    assert cast.nobody.browser.get(lobby.get_absolute_url()).status_code == 200
    {
        "finished": lambda: game.play_round().finish(),
        "canceled": lambda: Event.objects.update(is_cancelled=True),
        "long past": lambda: clock.move_to(game.event.starts_at + timedelta(hours=13)),
        "stopped": lambda: close_lobby(game.event),
    }[end]()
    assert "no longer works" in Guest(lobby, "Zed").page
    assert "No table in play" in cast.nobody.sends("/join/", code=lobby.code)
    if end == "stopped":
        assert open_lobby(game.event).code != lobby.code
    else:
        with pytest.raises(Refused):
            open_lobby(game.event)


def test_typed_names_are_deleted_after_the_night(cast, clock):
    lobby = open_lobby(cast.event())
    Guest(lobby, "Zed")
    forget_old_arrivals()
    assert Arrival.objects.count() == 1
    clock.shift(timedelta(days=8))
    forget_old_arrivals()
    assert Arrival.objects.count() == 0


def test_the_tv_shows_the_code_and_the_friends_who_are_in(cast, lobby):
    screen = f"/screen/{prepare_night(lobby.event).screen_key}/"
    for name in ("Mary Smith", "Mary Stone"):
        Guest(lobby, name)
    page = cast.nobody.sees(screen)
    assert all(each in page for each in (lobby.code[:4], "Mary Sm.", "Mary St."))
    assert "Smith" not in page
