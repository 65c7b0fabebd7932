"""Tests what the host can do at the console and in the rules editor, through the API."""

from core.outbox.runner import run_due
from games.rules.prizes import Category, Prize, PrizeList

ONE = {"round": 1}


def results(response):
    return response.json()["results"]


def test_bells_timers_breaks_and_sets(cast):
    game = cast.night()

    def step(name, method="POST", **fields):
        return cast.host.api(method, f"{game.path}{name}/", {**ONE, **fields}).json()

    assert step("break", minutes=5)["clock"]["label"].startswith("Break")
    step("clock", "PUT", timer=60, countdown=None)
    assert step("start-round")["clock"]["label"] == "Bell in"
    assert [step("bell")["bell"], step("bell/take-back")["bell"]] == [True, False]
    assert step("sets", sets=3)["rounds"] == 18
    game.play_round().next()
    assert step("bell")["code"] == "round_closed"
    assert step("take-back", round=2)["round"] == 1
    assert step("take-back")["status"] == "planned"


def test_a_night_can_end_without_the_round_in_play(cast):
    game = cast.night().play_round().next()
    game.tap(2, "one/1")
    assert cast.host.post(f"{game.path}finish/").json()["code"] == "no_winner"
    assert cast.host.post(f"{game.path}finish/", {"leave_out": True}).json()["round"] == 1


def test_players_come_go_and_change_seats(cast):
    game = cast.night(7)
    players = f"{game.path}players/"
    late = cast.host.post(players, {"name": "Zed"}).json()
    assert late["table"] in (1, 2)
    hers = f"{players}{late['player']}/"
    assert cast.host.api("PATCH", hers, {"pinned_to": 2}).json()["table"] == 2
    assert cast.host.api("PATCH", hers, {"playing": False}).json()["table"] is None
    cast.host.api("PATCH", hers, {"playing": True})
    cast.host.api("PUT", f"{game.path}odd-numbers/", {"odd_numbers": "sit_out"})
    extra = cast.host.post(players, {"name": "Yan"}).json()["player"]
    assert len(cast.host.get(game.path).json()["sitting_out"]) == 1
    cast.host.api("PATCH", f"{players}{extra}/", {"playing": False})
    everyone = [each for each in results(cast.host.get(players)) if each["playing"]]
    seats = [
        {"player": each["player"], "table": at // 4 + 1, "seat": at % 4 + 1}
        for at, each in enumerate(everyone)
    ]
    twice = cast.host.api("PUT", f"{game.path}seats/", {**ONE, "seats": [*seats, seats[0]]})
    assert "seats" in twice.json()["errors"]
    tables = cast.host.api("PUT", f"{game.path}seats/", {**ONE, "seats": seats}).json()["tables"]
    assert [seat["name"] for table in tables for seat in table["seats"]] == [
        each["name"] for each in everyone
    ]


def test_late_entries_undoing_the_prop_and_the_record(cast):
    game = cast.night().play_round().next()
    for team in (1, 2):
        game.send(cast.nobody, 2, type="tally", score="one", team=team, **ONE)
    first, second = (each["id"] for each in results(cast.host.get(f"{game.path}late/")))
    outcome = cast.host.post(f"{game.path}late/", {"accept": [first], "drop": [second]})
    assert (outcome.json(), results(cast.host.get(f"{game.path}late/"))) == ({"refused": []}, [])
    table = f"{game.path}rounds/1/tables/2/"
    assert cast.host.get(table).json()["score"] == [3, 0]
    latest = results(cast.host.get(f"{table}entries/"))[-1]
    cast.host.api("DELETE", f"{table}entries/{latest['id']}/")
    assert cast.host.get(table).json()["score"] == [2, 0]
    her = game.entrant(2, 2)
    cast.host.api("PUT", f"{game.path}prop/", {"player": str(her.player_id)})
    assert her.name in results(cast.host.get(f"{game.path}record/"))[0]["text"]


def test_cards_are_keyed_in_with_what_does_not_add_up(cast):
    event = cast.event(booked=4)
    players = [str(each.own_ticket.player_id) for each in event.bookings.order_by("name")]
    cards = [{"player": each, "wins": 4, "losses": 2} for each in players]
    path = f"events/{event.pk}/night/cards/"
    assert "cards" in cast.host.api("PUT", path, {"cards": [*cards, cards[0]]}).json()["errors"]
    (doubt,) = cast.host.api("PUT", path, {"cards": cards, "holder": players[0]}).json()["doubts"]
    assert "16 wins and 8 losses" in doubt
    assert [each["wins"] for each in results(cast.host.get(path))] == [4] * 4


def test_a_prize_is_split_handed_over_reopened_and_overruled(cast):
    game = cast.night(4, prizes=PrizeList((Prize(Category.MOST_WINS, 1000),))).play_round().finish()
    path = f"awards/{game.night.awards.get().pk}/"
    shares = cast.host.post(f"{path}split/").json()["shares"]
    assert [each["amount"] for each in shares] == [500, 500]
    hers = f"{path}shares/{shares[0]['player']}/"
    assert cast.host.api("PUT", hers, {"handed_over": True}).json()["shares"][0]["handed_over"]
    assert cast.host.post(f"{path}reopen/").json()["status"] == "tied"
    loser = game.name_at(1, 2)
    given = cast.host.post(f"{path}overrule/", {"winner": loser, "reason": "Her birthday"}).json()
    assert (given["players"], given["flagged"]) == ([loser], False)
    cast.host.api("PUT", f"{game.path}rounds/1/tables/1/", {"winner": 2})
    run_due()
    assert results(cast.host.get(f"events/{game.id}/awards/"))[0]["flagged"] is True
    assert cast.host.post(f"{path}let-stand/").json()["flagged"] is False


def test_saved_rules_go_onto_an_event_as_they_are_listed(cast):
    house = {
        "name": "Ours",
        "rules": {"preset": "tiara", "sets": 1},
        "customs": {"prop": "Boa"},
        "prizes": [{"category": "most_wins", "share": 100}],
    }
    houses, path = "venues/tap-room/houses/", f"events/{cast.event().pk}/house/"
    assert cast.manager.post(houses, house).json()["code"] == "no_stake"
    cast.manager.post(houses, {**house, "stake": 500})
    (saved,) = results(cast.manager.get(houses))
    assert (saved["customs"]["prop"], saved["rules"]["sets"], saved["stake"]) == ("Boa", 1, 500)
    cast.manager.api("PUT", path, saved)
    cast.manager.api("DELETE", f"houses/{saved.pop('id')}/")
    assert (cast.host.get(path).json(), results(cast.manager.get(houses))) == (saved, [])
