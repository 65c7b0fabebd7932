"""Tests nights under a house's own rolls, words, timer, moves and bell."""

import re
from dataclasses import replace
from uuid import UUID

import pytest
from django.utils.html import strip_tags

from bookings.reservations.models import Ticket
from core.outbox.runner import run_due
from games.nights.hosting.corrections import undo_entry
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.house.words import count_word
from games.nights.storage.room import Room
from games.rules.presets import Customs
from tests.cast import Game
from tests.games.nights.houses import NAMED, holders, night_with_props, undo, with_customs
from tests.games.pages import Page

SAVE = "Save this result"


def state(game, number, round_=None):
    return Room.load(game.night, round_=round_).log.round.table(number)


def desk(cast, game, number):
    return Page(cast.host, f"/manage/round/{game.night.round.pk}/table/{number}/")


def ticket_of(game, table, seat):
    return Ticket.objects.get(player=game.entrant(table, seat).player).get_absolute_url()


def last_change(game):
    return game.night.changes.latest("pk").text


def test_one_tap_and_the_whole_form_both_keep_named_rolls_and_wipeouts(cast):
    game = cast.night(named_rolls=NAMED, wipeout=True)  # Ones cannot wipe out in round 1.
    counts = {"wipeouts": [0, 1, 0, 0], "named": {"Run": [0, 0, 2, 0]}}
    game.tap(2, {"type": "totals", "score": [9, 4], **counts})
    before, said = state(game, 2).counts, f"{game.name_at(2, 3)}: 2 × Run"
    assert said in desk(cast, game, 2).press(" won")
    assert state(game, 2).counts == before
    page = desk(cast, game, 2).press(SAVE, {"named0-1": 1})
    assert state(game, 2).counts == before | {"Traveler": (1, 0, 0, 0)}
    assert "1 × Traveler" in page
    assert last_change(game).count(said) == 2
    assert "1 × Traveler" in last_change(game)
    assert "has 12 × Run in one round" in desk(cast, game, 2).press(SAVE, {"named1-3": 12})


def test_late_grabs_and_named_rolls_count_and_can_be_undone(cast):
    game = cast.night(named_rolls=NAMED, grab_points=2, pair_points=5).play_round().next()
    late = {"round": 1, "type": "tally"}
    game.send(cast.nobody, 2, **late, score="named", name="Run", seat=2)
    game.send(cast.nobody, 2, **late, score="bunco", seat=1, grabbed=[1, 2])
    assert "grabbed 1–2" in cast.host.sees(f"/manage/e/{game.id}/night/")
    round_ = game.round(1)
    game.at_table(cast.host, round_, 2, "accept")
    assert state(game, 2, round_).score == (28, 5)
    assert round_.cards.filter(extras__Run=1).count() == 1
    _pair, run, bunco = Room.load(game.night, round_=round_).log.at(2)
    for line, words in [(bunco, "· grabbed 1–2”"), (run, "undid “Run · ")]:
        undo_entry(round_, 2, UUID(line.id), by=cast.host.user)
        assert words in last_change(game)
    assert state(game, 2, round_).score == (5, 0)
    assert not round_.cards.filter(extras__Run=1).exists()


def test_a_house_that_says_bunko_never_reads_bunco(cast):
    game = cast.night(preset="bunny").play_round().next()
    with_customs(game, prop="")
    manage, her = f"/manage/e/{game.id}/night/", game.entrant(1, 1)
    pages = [
        cast.host.sends(f"{manage}record/", holder=her.pk),
        cast.host.sees(f"{manage}record/"),
        desk(cast, game, 2).press(SAVE, {"score-1": 3, "score-2": 1, "buncos-1": 1}).text,
        cast.nobody.sees(f"/screen/{game.night.screen_key}/"),
        cast.nobody.sees(ticket_of(game, 1, 1)).partition('data-part="seat"')[2].split("</dl>")[1],
        game.send(cast.nobody, 2, type="totals", score=[3, 1], buncos=[1, 0, 0, 0])["detail"],
    ]
    for page in pages:
        text = strip_tags(re.sub(r"(?s)<head>.*</head>|<footer.*</footer>", "", page)).replace(
            "Tuesday bunco", ""
        )
        assert "Bunko" in text
        assert "bunco" not in text.lower()


def test_tickets_and_the_nights_cards_count_named_rolls(cast):
    game = cast.night(named_rolls=NAMED)
    game.tap(2, "Run/1 Run/1")
    ticket, shown = ticket_of(game, 2, 1), r"Runs</dt>\s*<dd>\s*2\s*</dd>"
    game.play_round().next()
    assert re.search(shown, cast.nobody.sees(ticket))
    game.finish()
    assert re.search(shown, cast.nobody.sees(ticket))
    assert "Travelers, Runs" in cast.host.sees(f"/manage/e/{game.id}/night/")


def test_a_night_starts_with_its_houses_timer(clock, cast):
    event = cast.event(8, 8)
    house = House.of(event)
    choose_rules(event, replace(house, customs=replace(house.customs, round_seconds=45)))
    game = Game(start_night(event, Players.BOOKED))
    game.press(cast.host, "start")
    for seconds, rung in [(40, False), (5, True)]:
        clock.shift(seconds)
        run_due()
        assert Room.load(game.night).bell is rung


def test_the_console_takes_any_timer_from_15_seconds(cast):
    game = cast.night()

    def page():
        return Page(cast.host, f"/manage/e/{game.id}/night/")

    stale = page()
    for typed, kept in [("15", 15), ("14", 15), ("-20", 15), ("x", 15), ("77", 77), ("", None)]:
        after = page().press("Save the timers", {"timer": typed, "countdown": 10})
        assert game.night.round_seconds == kept
        assert ("Give a timer of 15" in after) == (typed in ("14", "-20"))
    stale.press("45 sec")
    assert (game.night.round_seconds, game.night.countdown_seconds) == (45, 10)
    assert "Nothing was saved" in stale.press("2 min")
    cast.host.api("PUT", f"{game.path}clock/", {"round": 1, "timer": 5, "countdown": None})
    page().press("Save the timers", {"countdown": 20})
    assert (game.night.round_seconds, game.night.countdown_seconds) == (5, 20)
    page().press("No timer")
    assert (game.night.round_seconds, game.night.countdown_seconds) == (None, 20)


@pytest.mark.parametrize(
    "settings",
    [
        {"move_every": 2},
        {"rotation": "winners_ring", "ring_direction": "up"},
        {"rotation": "losers_ring", "ring_direction": "up", "move_every": 3},
        {"head_keeps_partners": True},
    ],
)
def test_everyone_sits_where_her_ticket_and_her_pad_said(cast, settings):
    game = cast.night(12, **settings)
    for _round in range(3):
        game.play_round()
        told, before = {}, game.seats()
        for number in (1, 2, 3):
            detail = game.send(cast.nobody, number, type="confirm")["pad"]["stage"]["detail"]
            on_the_pad = re.findall(r"stay here|go to table (\d)", detail)
            for seat in (1, 2):
                ticket = cast.nobody.sees(ticket_of(game, number, seat))
                to = int(re.search(r"(?:Stay at|Go to) table (\d)", ticket)[1])
                assert to == int(on_the_pad[seat - 1] or number)
                told |= dict.fromkeys(before.team(number, seat), to)
        after = game.next().seats()
        assert {name: table for name, (table, _seat) in after.places()} == told
        kept = set(before.team(1, 1)) in (set(after.team(1, team)) for team in (1, 2))
        assert kept == ("head_keeps_partners" in settings)


def test_a_bunco_that_rang_is_held_by_a_confirmation_until_the_host_takes_it_back(cast):
    game = night_with_props(cast, bunco_rings=True)
    game.tap(3, "two/1")
    bunco = game.tap(2, "bunco/1")
    game.tap(3, "confirm")
    undo(game, 2, bunco)
    assert "Table 3 has confirmed" in cast.host.sees(f"/manage/e/{game.id}/night/")
    game.press(cast.host, "take_back_bell")
    assert not Room.load(game.night).bell
    game.tap(2, "bunco/2")
    assert Room.load(game.night).bell
    assert holders(game)
    assert "at any table rings it too" in game.press(cast.host, "take_back_bell")
    assert (state(game, 2).score, holders(game)) == ((0, 0), {})


def test_the_timer_rings_once_a_bunco_that_rang_first_is_undone(clock, cast):
    game = cast.night(bunco_rings=True)
    game.press(cast.host, "clock", timer=45, countdown=0)
    game.press(cast.host, "start")
    bunco = game.tap(2, "bunco/1")
    clock.shift(50)
    run_due()
    undo(game, 2, bunco)
    run_due()
    log = Room.load(game.night).log
    assert log.bell
    assert not log.rung_by_a_table


def test_a_houses_own_words_have_plurals():
    words = [count_word(each, Customs()) for each in ("Run", "Box", "Snake eyes", "Two of a kind")]
    assert words == ["Runs", "Boxes", "Snake eyes", "Two of a kind"]


def test_a_tap_that_waited_with_no_signal_follows_its_roll_to_a_new_name(cast):
    game = cast.night(named_rolls=NAMED)
    for name in ("Traveller", "Wanderer"):
        house = House.of(game.event)
        first, *others = house.rules.named_rolls
        rules = replace(house.rules, named_rolls=(replace(first, name=name), *others))
        choose_rules(game.event, replace(house, rules=rules))
    for name in ("Traveler", "Traveller", "Wanderer"):
        game.send(cast.nobody, 2, type="tally", score="named", name=name, seat=1)
    assert state(game, 2).counts["Wanderer"] == (3, 0, 0, 0)
