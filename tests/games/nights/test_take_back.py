"""Tests taking back the host's steps."""

from games.nights.models import RoundCard


def test_next_round_is_taken_back_to_the_scores_as_they_were(cast):
    game = cast.night().play_round()
    before, seats = cast.host.get(game.path).json(), game.seats()
    second = game.next().night.round
    for _ in range(2):
        game.press(cast.host, "take_back", second)
    after = cast.host.get(game.path).json()
    assert (after["round_id"], after["bell"], game.seats()) == (before["round_id"], True, seats)
    assert not RoundCard.objects.exists()
    assert game.send(cast.nobody, 2, type="tally", score="mini", seat=2)["winner"] == 2
    assert game.next().night.round.number == 2


def test_taps_in_a_round_that_was_taken_back_wait_for_the_host(cast):
    game = cast.night().play_round().next()
    dropped = game.night.round
    game.send(cast.nobody, 2, type="undo", undoes=game.tap(2, "two/2 one/2"))
    assert "a round that you took back" in game.press(cast.host, "take_back")
    assert "has not begun again" in game.at_table(cast.host, dropped, 2, "accept")
    game.next()
    stale = game.send(cast.nobody, 2, type="tally", score="one", team=1, round_id=str(dropped.pk))
    assert stale["code"] == "round_closed"
    assert cast.nobody.get(game.table_path(2)).json()["score"] == [0, 0]
    game.at_table(cast.host, dropped, 2, "accept")
    assert cast.nobody.get(game.table_path(2)).json()["score"] == [1, 2]


def test_they_never_count_for_other_people(cast):
    game = cast.night(players=12).play_round().next()
    dropped = game.night.round
    game.tap(1, "bunco/1")
    game.press(cast.host, "take_back")
    game.at_table(cast.host, game.round(1), 1, "winner", winner=2)
    page = game.at_table(cast.host, dropped, 1, "accept") + game.press(cast.host, "next")
    assert "Count the checked" not in page
    assert "has not begun again with the same four" in game.at_table(
        cast.host, dropped, 1, "accept"
    )
    assert cast.nobody.get(game.table_path(1)).json()["score"] == [0, 0]


def test_the_host_takes_back_her_bell_even_after_a_table_acts_on_it(cast):
    game = cast.night()
    game.tap(2, "one/1")
    assert "Take back the bell" in game.press(cast.host, "bell")
    game.press(cast.host, "take_back_bell")
    assert cast.host.get(game.path).json()["bell"] is False
    game.press(cast.host, "bell")
    game.tap(2, "confirm")
    game.press(cast.host, "take_back_bell")
    table = cast.nobody.get(game.table_path(2)).json()
    assert table.items() >= {"bell": False, "phase": "playing", "score": [1, 0]}.items()


def test_a_night_can_end_without_its_half_played_round(cast):
    game = cast.night().play_round().next()
    game.tap(2, "bunco/1")
    assert "End the night without round 2" in game.press(cast.host, "start")
    game.press(cast.host, "finish_without")
    assert (game.night.status, len(cast.host.get(f"{game.path}file/").json()["rounds"])) == (
        "finished",
        1,
    )


def test_a_stale_button_cannot_close_a_round_that_was_begun_again(cast):
    game = cast.night().play_round().next()
    stale = game.night.round
    game.press(cast.host, "take_back")
    game.next().play_round()
    game.press(cast.manager, "next", stale)
    game.press(cast.manager, "finish", stale)
    assert (game.night.round.number, game.night.status) == (2, "playing")


def test_the_start_is_taken_back_to_the_door_and_the_table_cards_still_work(cast):
    game = cast.night()
    table = game.table(1)
    game.tap(1, "one/1")
    assert "Start the night with 8 players" in game.press(cast.host, "take_back")
    assert cast.host.get(game.path).status_code == 404
    assert "has not started yet" in cast.nobody.browser.get(table.get_absolute_url()).text
    assert cast.nobody.get(f"events/{game.id}/").json()["seats_left"] == 0
    assert (
        cast.manager.api("PUT", f"events/{game.id}/rules/", {"preset": "tiara"}).status_code == 200
    )
    night = cast.host.post(game.path, {"players": "booked"}).json()
    assert (night["tables"][0]["key"], night["tables"][0]["score"]) == (table.key, [0, 0])


def test_two_hosts_who_add_a_set_together_add_one(cast):
    game = cast.night().play_round()
    pages = [game.press(person, "add_set", sets=2) for person in (cast.host, cast.manager)]
    assert "Round 1 of 12" in pages[1]
