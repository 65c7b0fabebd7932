"""Tests who leads each first and last prize, and the host's word on them."""

from uuid import uuid4

import pytest

from games.nights.hosting.corrections import give_result
from games.nights.hosting.holders import holders_of
from games.rules.holders import Prop
from games.rules.nightfile import read_night
from games.rules.prizes import Category, Prize
from games.rules.replay import replay
from tests.games.nights.houses import PRIZES, holders, night_with_props
from tests.games.pages import Page

LAST_TRAVELER, LAST_MINI, FIRST_BUNCO, TRAVELERS_BY_ROUND = range(4)


@pytest.fixture
def game(cast):
    return night_with_props(cast, 8, targets=[1, 3, 4])


def close(cast, game):
    game.press(cast.host, "bell")
    for table in cast.host.get(game.path).json()["tables"]:
        if not table["winner"]:
            give_result(game.night.round, table["number"], 1, by=cast.host.user)
    return game.next()


def leads(game, at):
    return holders_of(game.night, PRIZES.prizes)[at]


def name(cast, game, entrant, **fields):
    return cast.host.api("PUT", f"{game.path}prop/", {"player": str(entrant.player_id), **fields})


def replayed(cast, game):
    return replay(read_night(cast.host.get(f"{game.path}file/").json()))["prizes"]


def test_firsts_and_lasts_go_by_the_closed_rounds_as_the_night_file_does(cast, game):
    game.tap(1, "bunco/1 bunco/3 Traveler/1")
    first = game.name_at(1, 1)
    assert leads(game, FIRST_BUNCO) == Prop()
    close(cast, game).tap(2, "bunco/1 Traveler/2 Traveler/3 mini/1 Run/1")
    a, b, c = (game.name_at(2, seat) for seat in (1, 2, 3))
    close(cast, game)
    found = [list(each.holders) for each in holders_of(game.night, PRIZES.prizes).values()]
    assert found == [[c], [a], [first], sorted([b, c])]
    assert replayed(cast, game) == [*found, [a]]


def test_two_tables_in_one_round_leave_it_to_the_host(cast, game):
    game.tap(1, "bunco/1 mini/1")
    game.tap(2, "bunco/1 mini/1")
    one, other = game.entrant(1, 1), game.entrant(2, 1)
    close(cast, game)
    both = Prop(tuple(sorted([one.name, other.name])), certain=False)
    assert leads(game, FIRST_BUNCO) == leads(game, LAST_MINI) == both
    assert name(cast, game, one, of="minis").status_code == 204
    assert leads(game, LAST_MINI) == Prop((one.name,))
    assert replayed(cast, game)[LAST_MINI] == [one.name]
    for entrant in (other, one, other, other):
        name(cast, game, entrant, first=True)
        assert leads(game, FIRST_BUNCO) == Prop((entrant.name,))
        assert replayed(cast, game)[FIRST_BUNCO] == [entrant.name]
    assert sum("the first bunco" in each.text for each in game.night.changes.all()) == 3


def test_a_roll_later_in_the_same_round_overtakes_the_hosts_word(cast, game):
    game.tap(1, "two/1")
    named, roller = game.entrant(1, 4), game.name_at(2, 1)
    name(cast, game, named, of="Traveler")
    game.tap(2, "Traveler/1")
    close(cast, game)
    assert leads(game, LAST_TRAVELER) == Prop((roller,))
    assert replayed(cast, game)[LAST_TRAVELER] == [roller]
    name(cast, game, named, of="Traveler")
    assert leads(game, LAST_TRAVELER) == Prop((named.name,))
    assert leads(game, TRAVELERS_BY_ROUND) == Prop((roller,))


@pytest.mark.parametrize("is_counted_after_the_round", [False, True])
@pytest.mark.parametrize(
    ("score", "prize", "prop"),
    [
        ("bunco", Prize(Category.LAST_BUNCO, gift="Wine"), "Boa"),
        ("bunco", PRIZES.prizes[FIRST_BUNCO], "Boa"),
        ("mini", PRIZES.prizes[LAST_MINI], "Elephant"),
    ],
)
def test_an_earlier_roll_that_the_host_counts_late_takes_no_prop_and_wins_no_prize_unasked(
    cast, game, score, prize, prop, is_counted_after_the_round
):
    dead, fresh, roll = str(uuid4()), str(uuid4()), {"type": "tally", "score": score}
    earlier, later = game.entrant(2, 1), game.entrant(2, 2)
    game.send(cast.nobody, 2, phone=fresh, type="take_over")
    game.send(cast.nobody, 2, phone=fresh, seat=2, **roll)
    game.send(cast.nobody, 2, phone=fresh, type="tally", score="one", team=2)
    game.send(cast.nobody, 2, phone=dead, seat=1, waited=60, **roll)
    if is_counted_after_the_round:
        close(cast, game)
    assert "They count now" in game.at_table(cast.host, game.round(1), 2, "accept")
    if not is_counted_after_the_round:
        close(cast, game)
    assert holders(game) == {prop: [later.name]}
    both = Prop(tuple(sorted([earlier.name, later.name])), certain=False)
    assert holders_of(game.night, [prize])[0] == both
    name(cast, game, later, of=prize.about, first=prize.kind is Category.FIRST)
    assert holders_of(game.night, [prize])[0] == Prop((later.name,))


def test_a_named_first_outlasts_a_round_that_is_taken_back(cast, game):
    close(cast, game).tap(1, "one/1")
    named = game.entrant(1, 4)
    name(cast, game, named, first=True)
    game.press(cast.host, "take_back")
    assert leads(game, FIRST_BUNCO) == Prop((named.name,))


def test_only_someone_who_has_played_can_be_named_and_only_for_a_known_roll(cast, game):
    her = game.entrant(1, 1)
    assert name(cast, game, her, of="minis").json()["code"] == "has_not_played"
    game.tap(1, "one/1")
    assert name(cast, game, her, of="Snake").status_code == 400


def test_the_corrections_page_asks_about_every_prop_and_first(cast, game):
    game.tap(1, "one/1")
    page, her = Page(cast.host, f"/manage/e/{game.id}/night/record/"), game.entrant(2, 2)
    for question in ("holds the boa", "holds the bag", "the elephant", "had the first bunco"):
        assert f"{question}?" in page
    saves = [each for each in page.buttons if "of" in each[0]["fields"]]
    assert f"{her.name} had the last Traveler." in page.send(*saves[1], {"holder": her.pk})
    assert f"{her.name} had the first bunco." in page.send(*saves[3], {"holder": her.pk})
    assert holders(game) == {"Bag": [her.name]}
