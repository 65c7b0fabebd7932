"""Tests who holds each prop during a night, and how its pages are told."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from bookings.reservations.models import Ticket
from core.live.messages import Address
from games.nights.hosting.corrections import give_result
from games.nights.hosting.holders import holders_of, name_holder_of
from games.nights.hosting.prop import prop_of
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.house.props import prop_names_at, props_of
from games.nights.house.rule_sheet import rule_sheet
from games.nights.live.source import NightStreams
from games.nights.models import Night
from games.nights.play.bells import ring_bell
from games.rules.entries import Result
from games.rules.house import HouseRules
from games.rules.presets import Customs
from games.rules.prizes import Category, Prize, PrizeList
from tests.config.test_hot_paths import queries
from tests.games.nights.houses import data_of, holders, night_with_props, undo, with_customs
from tests.games.pages import Page

BUNCO_ON_PAPER = {"type": "totals", "score": [30, 4], "buncos": [0, 0, 1, 0]}
ASKED = "Who holds the boa?"


def console(cast, game):
    return Page(cast.host, f"/manage/e/{game.id}/night/")


def words(page):
    return " ".join(strip_tags(page).split())


def close(cast, game):
    for number in range(1, game.night.round.table_count + 1):
        give_result(game.night.round, number, 1, by=cast.host.user)
    return game.next()


def heard(address):
    view = NightStreams().views([address])[address]
    found = [data_of(each) for each in view.shared if each.part == "props"]
    assert bool(found) == ("props" in view.subscription.parts)
    return found and {each["name"]: each["holders"] for each in found[0]["props"]}


def test_a_prop_is_listed_once_and_its_prize_says_what_it_follows():
    def last(of, prop):
        return Prize(Category.LAST, gift="Wine", of=of, prop=prop)

    prizes = PrizeList((last("wipeouts", "fuzzy die"), last("buncos", "Hat"), last("minis", "Hat")))
    customs = Customs(prop="Fuzzy die")
    assert props_of(customs, prizes) == [("Hat", "buncos"), ("fuzzy die", "wipeouts")]
    sheet = dict(rule_sheet(customs, HouseRules(wipeout=True), prizes))
    assert sheet["Bunco"].endswith("count. Whoever rolled the latest one holds the hat.")
    assert sheet["Props"] == "Whoever rolled the latest wipeout holds the fuzzy die."


def test_each_prop_follows_its_roll_and_each_undo(cast):
    game = night_with_props(cast)
    assert prop_names_at(game.event) == ["Boa", "Bag", "Elephant"]
    assert holders(game) == {}
    game.tap(2, "bunco/1 Traveler/2")
    first = {
        "Boa": [game.name_at(2, 1)],
        **{prop: [game.name_at(2, 2)] for prop in ("Bag", "Elephant")},
    }
    assert holders(game) == first
    mini = game.tap(3, "456 333")
    assert holders(game) == first | {"Elephant": [game.name_at(3, 2)]}
    undo(game, 3, mini)
    assert holders(game) == first
    close(cast, game)
    assert holders(game) == first
    undo(game, 1, game.tap(1, "bunco/4"))
    assert holders(game) == first
    game.tap(1, "bunco/4")
    game.press(cast.host, "take_back")
    assert holders(game) == first


def test_a_ghosts_roll_that_goes_on_no_card_takes_no_prop(cast):
    game = night_with_props(cast, 7, ghost_credit="nobody")
    game.tap(1, "bunco/1")
    seat = game.seats().tables[1].index(None) + 1
    answer = game.send(cast.nobody, 2, type="tally", score="bunco", seat=seat)
    assert (holders(game), answer["pad"]["prop_cheer"]) == ({"Boa": [game.name_at(1, 1)]}, None)


def test_the_rollers_pad_is_given_a_cheer_even_when_her_turn_is_over(cast):
    game = night_with_props(cast, mini_keeps_turn=False)
    cheer = game.send(cast.nobody, 2, type="roll", dice=[2, 2, 2])["pad"]["prop_cheer"]
    assert cheer["text"] == f"{game.entrant(2, 1).public_name} has the bag and elephant!"
    assert game.send(cast.nobody, 2, type="roll", dice=[1, 2, 3])["pad"]["prop_cheer"] is None


@pytest.mark.parametrize("chosen", [(1, 2), (2, 3)])
def test_paper_entered_last_takes_no_prop_until_the_host_says_so(cast, chosen):
    game = night_with_props(cast)
    game.tap(1, "bunco/2")
    assert ASKED not in console(cast, game)
    game.tap(2, BUNCO_ON_PAPER)
    assert holders(game) == {"Boa": [game.name_at(1, 2)]}
    page, name = console(cast, game), game.name_at(*chosen)
    assert ASKED in page
    for _press in range(2):
        after = page.press(name)
        assert f"Saved. {name} had the last bunco." in after
        assert ASKED not in after
    assert holders(game) == {"Boa": [name]}
    assert sum("Named" in each.text for each in game.night.changes.all()) == 1
    assert prop_of(close(cast, game).night).holders == (name,)


def test_the_first_paper_table_of_a_round_takes_a_prop_and_the_second_asks(cast):
    game = night_with_props(cast)
    game.tap(1, "bunco/2")
    close(cast, game).tap(2, BUNCO_ON_PAPER)
    first = {"Boa": [game.name_at(2, 3)]}
    assert holders(game) == first
    assert ASKED not in console(cast, game)
    second = game.tap(3, BUNCO_ON_PAPER)
    assert holders(game) == first
    assert ASKED in console(cast, game)
    undo(game, 3, second)
    assert ASKED not in console(cast, game)


def test_a_stale_answer_does_not_take_a_prop_from_a_later_roll(cast):
    game = night_with_props(cast)
    game.tap(1, "bunco/2")
    game.tap(2, BUNCO_ON_PAPER)
    page = console(cast, game)
    game.tap(3, "bunco/1")
    assert "Nothing was saved" in page.press(game.name_at(2, 3))
    assert holders(game) == {"Boa": [game.name_at(3, 1)]}


def test_a_result_keeps_the_order_of_the_rolls_that_it_repeats(cast):
    game, host = night_with_props(cast), cast.host.user
    game.tap(1, "bunco/1")
    game.tap(2, "bunco/1 bunco/3")
    for number in (2, 1):
        give_result(game.night.round, number, 1, by=host)
    assert holders(game) == {"Boa": [game.name_at(2, 3)]}
    assert ASKED not in console(cast, game)
    give_result(game.night.round, 2, Result(1, buncos=(1, 0, 0, 0)), by=host)
    assert holders(game) == {"Boa": [game.name_at(2, 1)]}


@pytest.mark.parametrize(
    ("of", "prop", "roll"), [("buncos", "Boa", "111"), ("minis", "Elephant", "444")]
)
def test_a_later_roll_takes_a_prop_from_whom_the_host_named_until_it_is_undone(
    cast, of, prop, roll
):
    game = night_with_props(cast)
    game.tap(1, roll)
    named = game.entrant(3, 4)
    name_holder_of(named, of, by=cast.host.user)
    game.tap(3, {"type": "totals", "score": [30, 4], of: [1, 0, 0, 0]})
    assert holders(game) == {prop: [named.name]}
    later = game.tap(2, roll)
    assert holders(game) == {prop: [game.name_at(2, 1)]}
    undo(game, 2, later)
    assert holders(game) == {prop: [named.name]}
    close(cast, game)
    filed = cast.host.get(f"{game.path}file/").json()["rounds"][0]
    assert named.name == (filed["last_bunco"] if of == "buncos" else filed["last"][of])


def test_a_late_entry_is_asked_about_like_paper(cast):
    game = night_with_props(cast)
    game.tap(1, "bunco/2")
    holder = game.name_at(1, 2)
    game.tap(2, "two/1")
    ring_bell(game.night.round, by=None)
    close(cast, game).send(cast.nobody, 2, round=1, type="tally", score="bunco", seat=1)
    game.at_table(cast.host, game.round(1), 2, "accept")
    assert holders(game) == {"Boa": [holder]}
    assert ASKED in console(cast, game)


def test_tickets_and_the_screen_show_every_prop_and_their_streams_carry_them(cast):
    game = night_with_props(cast)
    ticket, screen = Ticket.objects.first(), game.night.screen_key
    sent = NightStreams().versions([str(game.id)])[str(game.id)]["props"]
    game.tap(2, "mini/3")
    her = game.entrant(2, 3).public_name
    for path in (ticket.get_absolute_url(), f"/screen/{screen}/"):
        page = cast.nobody.sees(path).replace("<", " <")
        assert f"Boa Nobody yet Bag Nobody yet Elephant {her}" in words(page)
    for address in (Address("ticket", ticket.key), Address("screen", screen)):
        assert heard(address) == {"Boa": [], "Bag": [], "Elephant": [her]}
    assert not heard(Address("ticket", ticket.key, is_pad=True))
    (missed,) = NightStreams().current(str(game.id), ["props"])
    assert missed.version == data_of(missed)["props"][2]["passed_in"] == sent + 1


def test_an_undo_or_a_second_roll_by_the_holder_is_no_pass(cast):
    game = night_with_props(cast)
    game.tap(2, "mini/3")
    version = game.night.holdings_version
    game.tap(2, "mini/3")
    assert game.night.holdings_version == version
    undo(game, 1, game.tap(1, "mini/1"))
    assert game.night.holdings["minis"]["passed_in"] == 0


def test_props_can_be_added_and_removed_during_the_night(cast):
    game = cast.night()
    address = Address("ticket", Ticket.objects.first().key)
    game.tap(2, "bunco/1")
    assert heard(address) == []
    with_customs(game, prop="Hat")
    assert heard(address) == {"Hat": [game.entrant(2, 1).public_name]}
    choose_rules(game.event, replace(House.of(game.event), customs=Customs()))
    assert heard(address) == {}


def test_a_night_that_began_before_an_upgrade_works_its_holders_out(cast):
    game = night_with_props(cast)
    game.tap(2, "bunco/1")
    Night.objects.update(holdings={}, holdings_version=0)
    game.tap(1, "mini/1")
    assert holders(game) == {"Boa": [game.name_at(2, 1)], "Elephant": [game.name_at(1, 1)]}


@pytest.mark.parametrize("players", [12, 96])
def test_only_a_tap_that_moves_a_prop_costs_more_and_no_more_in_a_large_room(cast, players):
    game = night_with_props(cast, players)
    for number in range(1, players // 4 + 1):
        game.tap(number, "mini/1")
    path = f"{game.table_path(2)}entries/"

    def cost(at, **entry):
        body = {"id": f"{at:032}", "round": 1, **entry}
        return queries(lambda: cast.nobody.post(path, body))

    cost(1, type="tally", score="one", team=1)
    plain = cost(2, type="tally", score="one", team=1)
    assert cost(3, type="tally", score="mini", seat=2) == plain + 4
    assert cost(4, type="undo", undoes=f"{3:032}") <= plain + 12


@pytest.mark.parametrize(("waited", "table"), [(90, 1), (30, 2)])
def test_a_roll_that_waited_for_a_signal_counts_from_when_it_was_tapped(cast, clock, waited, table):
    game = night_with_props(cast)
    game.tap(1, "Traveler/1")
    clock.shift(timedelta(seconds=60))
    roll = {"type": "tally", "score": "named", "name": "Traveler", "seat": 1}
    game.send(cast.nobody, 2, **roll, waited=waited)
    assert holders(game)["Bag"] == [game.entrant(table, 1).name]
    game.send(cast.nobody, 3, **roll, waited=120)
    holder = game.entrant(table, 1).name
    assert holders(game)["Bag"] == holders(close(cast, game))["Bag"] == [holder]


@pytest.mark.parametrize(("waited", "table"), [(90, 1), (30, 2)])
def test_a_waiting_roll_takes_nothing_from_whom_the_host_named_later(cast, clock, waited, table):
    game = night_with_props(cast)
    game.tap(1, "one/1")
    for of in ("buncos", "Traveler"):
        name_holder_of(game.entrant(1, 1), of, by=cast.host.user)
    clock.shift(timedelta(seconds=60))
    game.send(cast.nobody, 2, type="tally", score="named", name="Traveler", seat=1, waited=waited)
    game.send(cast.nobody, 2, type="tally", score="bunco", seat=1, waited=waited)
    holder = game.entrant(table, 1).name
    for held in (holders(game), holders(close(cast, game))):
        assert held["Boa"] == held["Bag"] == [holder]
    assert prop_of(game.night).holders == (holder,)


@pytest.mark.parametrize(("of", "prop"), [("buncos", "Boa"), ("minis", "Elephant")])
@pytest.mark.parametrize(
    "change", ["her roll goes", "a later one appears", "the score", "unbacked"]
)
def test_a_correction_that_rules_out_whom_the_host_named_takes_her_prop(cast, of, prop, change):
    def result(*counts, score=(30, 4)):
        return Result(1, score, **{of: counts})

    game, by = night_with_props(cast), cast.host.user
    first, rival = game.night.round, game.name_at(3, 1)
    named = game.entrant(2, 3 if change == "unbacked" else 1)
    for table in (2, 3):
        give_result(first, table, result(1, 0, 0, 0), by=by)
    close(cast, game)
    second = game.night.round
    later = next(game.name_at(at, 1) for at in (1, 2) if game.name_at(at, 1) != named.name)
    later_table = 1 if later == game.name_at(1, 1) else 2
    close(cast, game)
    close(cast, game)
    name_holder_of(named, of, by=by)
    if change == "a later one appears":
        give_result(second, later_table, result(1, 0, 0, 0), by=by)
    else:
        give_result(first, 2, result(int(change == "the score"), 0, 0, 0, score=(31, 4)), by=by)
    expected = {"her roll goes": rival, "a later one appears": later}.get(change, named.name)
    assert holders(game)[prop] == [expected]
    prize = Prize(Category.LAST, gift="Wine", of=of)
    assert holders_of(game.night, [prize])[0].holders == (expected,)


def test_a_correction_of_the_round_in_play_rules_her_out_too(cast):
    game, by = night_with_props(cast), cast.host.user
    for table in (2, 3):
        give_result(game.night.round, table, Result(1, buncos=(1, 0, 0, 0)), by=by)
    name_holder_of(game.entrant(2, 1), "buncos", by=by)
    give_result(game.night.round, 2, Result(1), by=by)
    rival = game.name_at(3, 1)
    assert holders(game) == {"Boa": [rival]}
    close(cast, game)
    assert prop_of(game.night).holders == (rival,)
