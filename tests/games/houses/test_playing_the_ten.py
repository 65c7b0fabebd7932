"""Sets up each of the ten real houses through the pages, and plays, prints and awards a night."""

from random import Random
from uuid import uuid4

import pytest

from core.outbox.runner import run_due
from games.nights.hosting.starting import Players, start_night
from games.nights.play.bells import ring_bell
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap
from games.prizes.wording import prize_name
from games.rules.nightfile import LISTED_CATEGORIES, read_night
from games.rules.odds.simulate import play_round
from games.rules.replay import replay
from games.rules.round import Round
from tests.cast import Game
from tests.games.houses.ten_houses import TEN_HOUSES, Hostess, set_up
from tests.games.pages import Page

PLAYERS, ROUNDS = 12, 4
POTS = {  # What each prize pays, and what is left for the kitty.
    "traveling_bag": ([2500, 2000, 1500, 1200], 0),
    "kitty": ([1000, 1140, 760, 570, 380], 950),
    "on_points": ([3000, 1800, 1200], 0),
}


def play(game, rules, rng):
    for number in range(1, ROUNDS + 1):
        if number > 1:
            game.next()
        tables = {each: game.table(each) for each in (1, 2, 3)}
        for line in play_round(Round.begin(rules, number, tables), rng).for_night_file():
            if line.table:
                enter_tap(tables[line.table], Tap(uuid4(), number, line.entry))
            else:
                ring_bell(game.night.round, by=None)
    return game.finish()


def settle_every_prize(host, game):
    """Give each open prize to a leader, or by a draw, as the host would. Return the awards."""
    for _pass in range(10):
        awards = host.get(f"events/{game.id}/awards/").json()["results"]
        if not (to_settle := [each for each in awards if each["status"] in ("tied", "unclaimed")]):
            break
        first = to_settle[0]
        winner = {"winner": first["players"][0]} if first["players"] else {}
        assert host.post(f"awards/{first['id']}/settle/", winner).status_code == 200
        run_due()
    return awards


@pytest.mark.parametrize("key", TEN_HOUSES)
def test_a_house_is_played_printed_and_awarded(cast, key):
    event = cast.event(PLAYERS, PLAYERS)
    house = set_up(cast.manager, event, key)
    sheet = Page(cast.nobody, f"/e/{event.pk}/rules/")
    cards = Page(cast.host, f"/manage/e/{event.pk}/print/scorecards/")
    prizes = house.prizes.prizes
    assert all(prize_name(each, house.customs) in sheet for each in prizes)
    assert all(each.name in sheet and each.name in cards for each in house.rules.named_rolls)

    game = play(Game(start_night(event, Players.BOOKED)), house.rules, Random(key))
    filed = cast.host.get(f"{game.path}file/").json()
    replayed = replay(read_night(filed))
    stored = {each.name: each.card for each in game.night.entrants.select_related("card")}
    for name, card in replayed["cards"].items():
        assert (card["wins"], card["points"]) == (stored[name].wins, stored[name].points)
        assert {k: n for k, n in card.get("named", {}).items() if n}.items() <= stored[
            name
        ].extras.items()

    before = cast.host.get(f"events/{event.pk}/awards/").json()["results"]
    listed = [
        each for each, prize in zip(before, prizes, strict=True) if prize.kind in LISTED_CATEGORIES
    ]
    for award, leaders in zip(listed, replayed.get("prizes", ()), strict=False):
        assert (
            award["status"] == "waiting"
            or set(leaders) <= set(award["players"])
            or award["place"] > 1
        )

    awards = settle_every_prize(cast.host, game)
    assert [each["status"] for each in awards] == ["given"] * len(prizes)
    amounts, kitty = POTS.get(key, ([None] * len(prizes), 0))
    assert [each["amount"] for each in awards] == amounts
    ledger = cast.owner.get(f"events/{event.pk}/ledger/").json()
    assert (ledger["totals"]["pot"], ledger["net"]) == (house.prizes.stake * PLAYERS, kitty)


def test_a_house_that_says_bunko_says_mini_bunko_too(cast):
    house = Hostess(cast.manager, cast.event()).answer("Your word for a bunco", "Bunko").save()
    assert house.customs.mini_word == "Mini Bunko"
