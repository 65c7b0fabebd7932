"""Tests arrivals, leavers, pins and swaps."""

import pytest

from bookings.reservations.booking import book
from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from games.nights.storage.queries import nights
from games.nights.storage.room import Room
from tests.cast import Game
from tests.games.houses.editing import agreeing_to
from tests.names import NAMES


def change(cast, game, **fields):
    path = f"/manage/round/{game.night.round.pk}/players/"
    return cast.host.browser.post(path, fields, follow=True).text


def walk_in(cast, game, name="Zed Young"):
    return cast.host.browser.post(
        f"/manage/e/{game.id}/night/players/", {"name": name}, follow=True
    ).text


def start(cast, event, path="start/", **fields):
    page = cast.host.browser.post(f"/manage/e/{event.pk}/night/{path}", fields, follow=True).text
    night = nights().filter(event=event, status="playing").first()
    return Game(night) if night else page


def test_between_rounds_a_walk_in_takes_a_ghosts_seat_at_once(cast):
    game = cast.night(players=7)
    before = dict(game.seats().places())
    assert "Zed Young joined" in walk_in(cast, game)
    assert dict(game.seats().places()).items() > before.items()
    assert "is on the list. For someone else" in walk_in(cast, game, "zed  young")
    assert (
        cast.nobody.get(f"events/{game.id}/").json().items()
        >= {"seats": 8, "seats_left": 0}.items()
    )


def test_in_mid_round_changes_wait_for_the_next(cast):
    game = cast.night().play_round()
    seats, leaver = game.seats(), game.entrant(1, 1)
    walk_in(cast, game)
    change(cast, game, leave=leaver.pk)
    assert game.seats() == seats
    assert set(game.next().seats().players) == {*NAMES[:8], "Zed Young"} - {leaver.name}
    game.tap(2, "two/1")
    game.tap(1, {"type": "totals", "score": [21, 0]})
    (buncos,) = game.finish().night.awards.filter(category="most_buncos")
    assert buncos.players == [leaver]


def test_a_table_is_added_and_dropped_and_keeps_its_key(cast):
    game = cast.night()
    walk_in(cast, game)
    key, newcomer = game.table(3).key, game.night.entrants.get(name="Zed Young")
    change(cast, game, leave=newcomer.pk)
    assert (
        game.send(cast.nobody, 3, type="tally", score="one", team=1)["code"] == "table_not_in_use"
    )
    assert "not in play" in cast.nobody.get(game.table_path(3)).json()["pad"]["stage"]["headline"]
    change(cast, game, arrive=newcomer.player_id)
    assert cast.host.get(game.path).json()["tables"][2]["key"] == key


def test_someone_who_was_not_checked_in_is_seated_when_she_comes(cast):
    event = cast.event(booked=4)
    absent = guest_list(event).first()
    check_in(guest_list(event).exclude(pk=absent.pk))
    game = start(cast, event, players="checked_in")
    assert "Tell the host" in cast.nobody.browser.get(absent.get_absolute_url()).text
    change(cast, game, arrive=absent.player_id)
    assert "Table 1" in cast.nobody.browser.get(absent.get_absolute_url()).text


def test_the_last_two_players_cannot_leave(cast):
    game = cast.night(players=2)
    assert "at least two players" in change(cast, game, leave=game.night.entrants.first().pk)
    assert game.night.entrants.filter(playing=True).count() == 2


def test_a_pinned_player_stays_and_a_third_is_refused(cast):
    game = cast.night(players=12)
    first, second, third = game.entrant(1, 1), game.entrant(3, 1), game.entrant(2, 2)
    pages = [change(cast, game, pin=each.pk, table=3) for each in (first, second, third)]
    assert "At most two" in pages[2]
    for _ in range(3):
        assert {first.name, second.name} < set(game.seats().tables[2])
        game.play_round().next()


def test_swaps_last_until_the_first_entry_and_never_pair_ghosts(cast):
    game = cast.night(players=6)
    seats = game.seats()
    ghost_1, ghost_2 = (chairs.index(None) for chairs in seats.tables)
    its_partner = game.entrant(1, (ghost_1 + 2) % 4 + 1)
    assert "Two ghosts" in change(cast, game, one=its_partner.pk, other=-(2 * 4 + ghost_2))
    other = game.entrant(2, (ghost_2 + 1) % 4 + 1)
    change(cast, game, one=its_partner.pk, other=other.pk)
    assert game.seats() == seats.swap(its_partner.name, other.name)
    game.tap(2, "one/1")
    assert "seats are fixed" in change(cast, game, one=its_partner.pk, other=other.pk)


def test_a_hostess_who_does_not_play_pays_nothing_into_the_pot(cast):
    event = cast.event(booked=5)
    cast.manager.api("PUT", f"events/{event.pk}/rules/", {"preset": "bunny"})
    game = start(cast, event, players="booked", not_playing=guest_list(event).first().player_id)
    assert sorted(game.seats().players) == NAMES[1:5]
    assert sum(award.amount for award in game.play_round().finish().night.awards.all()) == 2000


@pytest.mark.parametrize(("parties", "tables"), [("together", 1), ("apart", 3)])
def test_parties(cast, parties, tables):
    event = cast.event(booked=9)
    book(event, Party("X", "x@example.com", ("Y", "Z")))
    places = dict(start(cast, event, players="booked", parties=parties).seats().places())
    assert len({places[name][0] for name in "XYZ"}) == tables


class TestDrawnCards:
    def fields(self, event, cards):
        players = [ticket.player_id for ticket in guest_list(event)]
        drawn = zip(players, cards.split(), strict=False)
        return {
            f"{part}-{pk}": n
            for pk, card in drawn
            for part, n in zip(("table", "seat"), card, strict=False)
        }

    def test_start_the_night_in_those_seats(self, cast):
        event = cast.event(booked=5)
        seats = start(cast, event, "drawn-cards/", **self.fields(event, "1 11 14 1")).seats()
        assert seats.tables == ((NAMES[1], NAMES[0], NAMES[3], NAMES[2]),)
        assert seats.sitting_out == (NAMES[4],)

    @pytest.mark.parametrize(
        ("cards", "reason"),
        [
            ("11 11 12 13 21 22", "Ana Reyes has this seat"),
            ("1 1 1 1 1 2", "Table 1 already has four"),
            ("11 12 13 14 21 23", "Table 2: Two ghosts"),
            ("1 1 1 1 3 3", "at most three seats empty"),
            ("", "Enter each player"),
        ],
    )
    def test_are_refused_with_the_reason(self, cast, cards, reason):
        event = cast.event(booked=6)
        assert reason in start(cast, event, "drawn-cards/", **self.fields(event, cards))


def room(game):
    return len(game.seats().tables), len(game.seats().sitting_out)


def test_having_extra_players_sit_out_drops_the_table_of_ghosts(cast):
    game = cast.night(players=14)
    at_the_first_three = {each for table in game.seats().tables[:3] for each in table} - {None}
    assert "now 3 tables, with 2 sitting out" in change(cast, game, odd="sit_out")
    assert at_the_first_three.isdisjoint(game.seats().sitting_out)
    assert "nothing has changed" in change(cast, game, odd="sit_out")
    assert room(game.play_round().next()) == (3, 2)
    change(cast, game, odd="ghosts")
    assert room(game) == (4, 0)


def test_leavers_are_replaced_by_ghosts_until_the_host_has_extra_players_sit_out(cast):
    game = start(cast, cast.event(16, 16), players="booked", odd="sit_out")
    page = change(cast, game, leave=game.entrant(1, 1).pk)
    assert room(game) == (4, 0)
    assert "Have extra players sit out in turn" in page
    change(cast, game, odd="sit_out")
    assert room(game) == (3, 3)


def test_the_thirteenth_player_at_a_tiara_night_sits_out_in_turn(cast):
    game = cast.night(players=12, preset="tiara")
    assert "She sits this round out" in walk_in(cast, game)
    assert room(game) == (3, 1)


def test_putting_a_leaver_back_keeps_her_at_her_table_if_there_is_room(cast):
    game = cast.night(players=12)
    her, *others = game.night.entrants.all()[:3]
    change(cast, game, pin=her.pk, table=2)
    for rivals, pinned_to in (([], 2), (others, None)):
        change(cast, game, leave=her.pk)
        for each in rivals:
            change(cast, game, pin=each.pk, table=2)
        assert "joined" in change(cast, game, arrive=her.player_id)
        her.refresh_from_db()
        assert her.pinned_to == pinned_to


def test_a_swap_that_is_sent_again_does_not_swap_back(cast):
    game = cast.night()
    seen = cast.host.browser.get(f"/manage/e/{game.id}/night/players/").context["seen"]
    fields = {"one": game.entrant(1, 1).pk, "other": game.entrant(2, 1).pk, "seen": seen}
    change(cast, game, **fields)
    seats, page = game.seats(), change(cast, game, **fields)
    assert "The seats changed" in page
    assert page.count("selected") == 2
    assert game.seats() == seats


def test_the_start_asks_first_if_the_list_is_not_as_its_button_said(cast):
    event = cast.event(booked=5)
    page = start(cast, event, players="booked", seen=4)
    assert "had 4 people when you looked, and now has 5" in page
    game = start(cast, event, players="booked", seen=4, **agreeing_to(page))
    assert len(game.seats().players) == 5


def test_drawn_cards_from_before_the_start_do_not_reseat_a_later_round(cast):
    event = cast.event(booked=8)
    path = f"/manage/e/{event.pk}/night/drawn-cards/"
    fields = TestDrawnCards().fields(event, "1 1 1 1 2 2 2 2")
    fields["seen"] = cast.host.browser.get(path).context["seen"]
    game = start(cast, event, "drawn-cards/", **fields).play_round().next()
    seats = game.seats()
    assert "Nothing was saved" in cast.host.sends(path, fields)
    assert game.seats() == seats


def test_sitting_out_that_is_chosen_in_mid_round_starts_with_the_next(cast):
    game = cast.night(players=14).play_round()
    assert "starts with the next round" in change(cast, game, odd="sit_out")
    assert "nothing has changed" in change(cast, game, odd="sit_out")
    assert (room(game), Room.load(game.night).may_reshuffle) == ((4, 0), True)
    assert room(game.next()) == (3, 2)
    game.press(cast.host, "take_back")
    assert room(game.next()) == (3, 2)
    for each in game.night.entrants.all()[:3]:
        change(cast, game, leave=each.pk)
    assert room(game.play_round().next()) == (3, 0)


def test_a_walk_in_who_is_removed_at_the_door_leaves_the_game(cast):
    game = cast.night(players=7)
    cast.host.post(f"{game.path}players/", {"name": "Typo Ty"})
    assert "Typo Ty" in game.seats().players
    removing = {"remove": game.event.bookings.get(name="Typo Ty").pk}
    assert "out of the game too" in cast.host.sends(f"/manage/e/{game.id}/walk-in/", removing)
    run_due()
    assert "Typo Ty" not in game.seats().players
