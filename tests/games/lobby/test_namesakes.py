"""Tests how a night's pages tell two Marys apart, and that the API's names stay as they were."""

import pytest

from core.players.matching import player_for
from core.players.models import Player
from core.players.namesakes import lengthened_names, numbered_names
from games.nights.display.seat_card import seat_card_of
from games.nights.display.seat_state import seat_state
from games.nights.hosting.attendance import arrive
from games.nights.models import Entrant
from games.rules.cards import Card
from league.history.erasing import erase
from league.history.exporting import her_data
from tests.games.lobby.guests import night_of
from tests.league.scenes import signed_in


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("Mary Smith, Mary Stone, Mary Jones", "Mary Sm., Mary St., Mary J."),
        ("Mary Smith, Mary Stone, Mary Stack", "Mary Sm., Mary Sto., Mary Sta."),
        ("Mary Smith, Mary Smiley", "Mary S., Mary S. (2)"),
        ("Mary Smith, Mary Smith, Mary Stone", "Mary Sm., Mary Sm. (2), Mary St."),
        ("Mary Li, Mary Lopez", "Mary L., Mary Lo."),
        ("Mary Li, Mary Lu", "Mary L., Mary L. (2)"),
        ("Mary Li, Mary Lin", "Mary L., Mary L. (2)"),
        ("Mary Li, Mary Lindqvist", "Mary L., Mary Lin."),
        ("Mary Ng, Mary Nguyen", "Mary N., Mary Ngu."),
        ("Mary Lee, Mary Lew", "Mary L., Mary L. (2)"),
        ("Mary Li-Chen, Mary Lopez", "Mary L., Mary Lo."),
        ("María Suárez, Maria Soto", "María Su., Maria So."),
        ("Ana Núñez, Ana Nunez", "Ana N., Ana N. (2)"),
        ("Ana Mu\u0308ller, Ana Moss", "Ana Mü., Ana Mo."),
        ("Pat O’Brien, Pat O'Neil", "Pat O’B., Pat O'N."),
        ("Pat McDonald, Pat McKay", "Pat McD., Pat McK."),
        ("MARY SMITH, mary stone jr.", "MARY Sm., mary St."),
        ("Mary S., Mary Stone", "Mary S., Mary St."),
        ("Mary, Mary, Player 1, Player 12", "Mary, Mary (2), Player 1, Player 12"),
        ("Guest of Ana Ruiz, Guest of Ana Reyes", "Ana’s guest, Ana’s guest (2)"),
    ],
)
def test_alike_names_get_up_to_three_letters_and_never_a_whole_surname(names, shown):
    assert numbered_names(lengthened_names(names.split(", "))) == shown.split(", ")


def shown(game):
    return [each.shown_name for each in game.night.entrants.order_by("pk")]


def nickname(cast, game, entrant, name):
    path = f"/manage/e/{game.id}/night/players/{entrant.player_id}/nickname/"
    return cast.host.sends(path, nickname=name)


def test_pages_show_more_letters_and_the_api_does_not(cast):
    game = night_of(cast, "Mary Smith", "Mary Stone", "Ana Reyes", "Bo Okafor")
    tickets = [each.own_ticket for each in game.event.bookings.all()]
    pages = (f"/screen/{game.night.screen_key}/", game.table(1).get_absolute_url())
    for page in map(cast.nobody.sees, pages):
        assert "Mary Sm." in page
        assert "Mary St." in page
        assert "Smith" not in page
    assert "Mary S. (2)" not in "".join(cast.nobody.sees(t.get_absolute_url()) for t in tickets)
    as_before = {"Mary S.", "Mary S. (2)", "Ana R.", "Bo O."}
    seats = cast.nobody.get(game.table_path(1)).json()["seats"]
    assert {each["name"] for each in seats} == as_before
    assert {seat_state(seat_card_of(each), Card())["partner"] for each in tickets} == as_before
    assert "Mary Stone" in game.seats().tables[0]


def test_a_latecomer_lengthens_the_name_of_someone_who_is_seated(cast):
    game = night_of(cast, "Mary Smith", "Ana", "Bo")
    assert shown(game)[0] == "Mary S."
    arrive(game.night, player_for(cast.venue, "Mary Stone"), by=cast.host.user)
    assert shown(game) == ["Mary Sm.", "Ana", "Bo", "Mary St."]
    assert "Mary Sm." in cast.nobody.sees(f"/screen/{game.night.screen_key}/")


def test_the_console_asks_for_a_nickname_and_a_number_stands_in(cast):
    game = night_of(cast, "Mary Smith", "Mary Smith", "Ana", "Bo").play_round()
    console, second = f"/manage/e/{game.id}/night/", game.night.entrants.get(is_numbered=True)
    before = [cast.host.get(game.path + each).json() for each in ("file/", "players/")]
    seats = cast.nobody.get(game.table_path(1)).json()["seats"]
    assert "Give “Mary S. (2)” a nickname" in cast.host.sees(console)
    assert "Someone else here is shown as" in nickname(cast, game, second, "ána")
    assert "at most 20" in nickname(cast, game, second, "x" * 21)
    assert "a nickname" not in nickname(cast, game, second, "Red")
    assert shown(game) == ["Mary S.", "Red", "Ana", "Bo"]
    assert ">Red<" in cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    assert [cast.host.get(game.path + each).json() for each in ("file/", "players/")] == before
    assert cast.nobody.get(game.table_path(1)).json()["seats"] == seats
    nickname(cast, game, second, "")
    assert shown(game)[1] == "Mary S. (2)"


def test_a_nickname_for_the_first_frees_the_second_and_outranks_a_latecomer(cast):
    game = night_of(cast, "Mary", "Mary", "Ana")
    first, second = game.night.entrants.order_by("pk")[:2]
    (asked,) = cast.host.get(f"{game.path}nicknames/").json()["results"]
    assert asked["player"] == str(second.player_id)
    path = f"{game.path}players/{first.player_id}/nickname/"
    assert cast.host.api("PUT", path, {"nickname": "Red"}).json()["shown_name"] == "Red"
    arrive(game.night, player_for(cast.venue, "Red"), by=cast.host.user)
    assert shown(game) == ["Red", "Mary", "Ana", "Red (2)"]


def test_a_nickname_is_exported_and_erased_with_her(cast):
    game = night_of(cast, "Mary Smith", "Mary Stone", "Ana", "Bo")
    Player.objects.filter(name="Mary Smith").update(email="mary@example.com")
    hers, mary = game.night.entrants.get(name="Mary Smith"), signed_in("mary@example.com")
    nickname(cast, game, hers, "Ginger")
    game.play_round().finish()
    assert her_data(mary.user)["nights"][0]["nickname"] == "Ginger"
    erase(mary.user)
    assert shown(game)[0] == "Former player"
    assert "Ginger" not in str(list(Entrant.objects.values()))
    assert "Ginger" not in cast.owner.sees(f"/manage/e/{game.id}/night/record/")
