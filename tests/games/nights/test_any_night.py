"""Checks that the site's cards match its night file, whatever tables and hosts have done."""

import os
from contextlib import suppress
from dataclasses import asdict
from uuid import UUID, uuid4

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from core.players.matching import player_for
from core.refusal import Refused
from games.nights.hosting import attendance, corrections, late_entries, rounds
from games.nights.hosting.holders import holders_of, name_holder_of
from games.nights.hosting.prop import name_holder, prop_of
from games.nights.models import Night, RoundCard
from games.nights.play.bells import ring_bell, take_back_bell
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap, Undo
from games.nights.storage.cards import extras_of, night_cards, totals_of
from games.nights.storage.holdings import refresh_holdings
from games.nights.storage.night_file import night_file
from games.nights.storage.room import Room
from games.rules.entries import Result
from games.rules.nightfile import read_night
from games.rules.presets import PRESETS
from games.rules.replay import replay
from tests.games.nights.houses import NAMED, PRIZES
from tests.games.rules.dice_words import entry

EXAMPLES = int(os.environ.get("NIGHTS_TO_TRY", 25))
ON_PAPER = {"Traveler": [0, 0, 1, 0]}
newer_settings = st.none() | st.fixed_dictionaries(
    {
        "named_rolls": st.just(NAMED),
        "pair_points": st.sampled_from([2, 5]),
        "grab_points": st.sampled_from([0, 2]),
        "head_keeps_partners": st.booleans(),
        "move_every": st.integers(1, 3),
        "ring_direction": st.sampled_from(["down", "up"]),
        "bunco_rings": st.booleans(),
        "wipeout_face": st.sampled_from([1, 3]),
    }
)
anyone = st.integers(0, 50)
words = st.lists(
    st.sampled_from(
        [
            *["one/1", "two/2", "mini/3", "bunco/1", "bunco/2", "wipeout/4"],
            *["222", "333", "245", "456", "111", "off/33", "off/25", "confirm"],
            *["Traveler/1", "Run/2", "123", "bunco/3+12", "222+30"],
            {"type": "totals", "score": [21, 21], "buncos": [1, 1, 0, 0]},
            {"type": "totals", "score": [9, 5], "minis": [0, 1, 0, 0], "named": ON_PAPER},
        ]
    ),
    min_size=1,
    max_size=3,
)
counts = st.tuples(*[st.integers(0, 1)] * 4)


def one_of(things, number):
    things = list(things)
    return things[number % len(things)]


class AnyNight(RuleBasedStateMachine):
    cast = None
    reached = None

    def attempt(self, name, action):
        with suppress(Refused):
            action()
            self.reached.add(name)

    @initialize(
        preset=st.sampled_from(list(PRESETS)),
        players=st.sampled_from([3, 6, 8, 13]),
        credit=st.sampled_from(["partner", "nobody"]),
        newer=newer_settings,
    )
    def start(self, preset, players, credit, newer=None):
        self.savepoint = transaction.savepoint()
        rules = {"targets": [2, 3], "sets": 6, "wipeout": True, "ghost_credit": credit}
        self.game = self.cast.night(
            players, preset, prizes=newer and PRIZES, **rules, **(newer or {})
        )
        self.host, self.sent = self.cast.host.user, []

    def rounds(self):
        return self.game.night.rounds.exclude(status="dropped").order_by("number")

    def send(self, table, tap, name):
        self.sent.append((table, tap))
        self.attempt(name, lambda: enter_tap(table, tap))

    @rule(table=anyone, words=words, behind=st.integers(0, 1))
    def tap(self, table, words, behind):
        round_ = list(self.rounds())[-1 - behind :][0]
        table = self.game.table(table % round_.table_count + 1)
        for word in words:
            self.send(table, Tap(uuid4(), round_.number, entry(word), round_.pk), "tap")

    @precondition(lambda self: self.sent)
    @rule(which=anyone)
    def repeat(self, which):
        self.send(*one_of(self.sent, which), "repeat")

    @rule(table=anyone, which=st.sampled_from([-1, -1, 0]), by_host=st.booleans())
    def undo(self, table, which, by_host):
        night = self.game.night
        if not (tables := [each for each in Room.load(night).tables if each.lines]):
            return
        table = one_of(tables, table)
        id = UUID(table.lines[which].id)
        if by_host:
            self.attempt(
                "undo",
                lambda: corrections.undo_entry(night.round, table.row.number, id, by=self.host),
            )
        else:
            self.send(table.row, Tap(uuid4(), night.round.number, Undo(id)), "undo")

    @rule(
        round_=anyone,
        table=anyone,
        result=st.integers(1, 2) | st.builds(Result, st.integers(1, 2), st.none(), counts, counts),
    )
    def correct(self, round_, table, result):
        round_ = one_of(self.rounds(), round_)
        corrections.give_result(round_, table % round_.table_count + 1, result, by=self.host)
        self.reached.add(f"correct {round_.status}")
        self.check()

    @rule(ring=st.booleans())
    def ring_or_take_back_the_bell(self, ring):
        action = ring_bell if ring else take_back_bell
        self.attempt("bell", lambda: action(self.game.night.round, by=self.host))

    @rule(which=anyone)
    def accept_late(self, which):
        if waiting := list(late_entries.waiting_entries(self.game.night)):
            each = one_of(waiting, which)
            self.attempt(
                "accept",
                lambda: late_entries.accept_late(
                    each.round, each.table.number, [one.pk for one in waiting], by=self.host
                ),
            )
            self.check()

    @rule(
        step=st.sampled_from(["arrive", "leave", "pin", "swap", "name"]), one=anyone, other=anyone
    )
    def change_the_roster(self, step, one, other):
        night, host = self.game.night, self.host
        one, other = (one_of(night.entrants.order_by("pk"), each) for each in (one, other))
        actions = {
            "arrive": lambda: attendance.arrive(
                night, player_for(night.venue, "Zed") if one.playing else one.player, by=host
            ),
            "leave": lambda: attendance.leave(one, by=host),
            "pin": lambda: attendance.pin(one, 1, by=host),
            "swap": lambda: attendance.swap(night.round, one.name, other.name, by=host),
            "name": lambda: name_holder(one, by=host),
        }
        self.attempt(step, actions[step])

    @rule(which=anyone, of=st.sampled_from(["buncos", "minis", "Traveler"]))
    def name_a_holder(self, which, of):
        her = one_of(self.game.night.entrants.order_by("pk"), which)
        self.attempt("name", lambda: name_holder_of(her, of, by=self.host))

    @invariant()
    def the_stored_holders_are_those_that_the_entries_give(self):
        night = self.game.night
        stored = night.holdings
        refresh_holdings(night)
        assert night.holdings == stored

    @rule(ring=st.booleans(), then=st.sampled_from(["next", "next", "next", "take back"]))
    def close_the_round(self, ring, then):
        night = self.game.night
        if ring:
            ring_bell(night.round, by=self.host)
        for table in Room.load(night).tables:
            if not table.state.winner:
                corrections.give_result(night.round, table.row.number, 1, by=self.host)
        self.attempt("next", self.game.next)
        if then == "take back" and self.game.night.round.number > 1:
            self.attempt(then, lambda: rounds.take_back_round(self.game.night.round, by=self.host))
        self.check()

    def check(self):
        night = self.game.night
        scored = replay(read_night(night_file(night)))
        names = dict(night.entrants.values_list("pk", "name"))
        totals = totals_of(RoundCard.objects.filter(round__night=night))
        if "prizes" in scored:
            self.check_format_2(scored, names)
        assert {names[pk]: asdict(card) for pk, card in totals.items()} == scored["cards"]
        prop, holders = prop_of(night), set(scored["leaders"]["last_bunco"])
        assert holders == set(prop.holders) if prop.certain else holders < set(prop.holders)
        return scored

    def check_format_2(self, scored, names):
        """Check what format 2 adds, and take that off the replayed cards."""
        night = self.game.night
        extras = extras_of(RoundCard.objects.filter(round__night=night))
        for pk, name in names.items():
            if card := scored["cards"].get(name):
                counts = card.pop("named") | {"head_rounds": card.pop("head_rounds")}
                assert {of: each for of, each in counts.items() if each} == extras.get(pk, {})
        for at, prop in holders_of(night, PRIZES.prizes).items():
            leaders = set(scored["prizes"][at])
            assert leaders == set(prop.holders) if prop.certain else leaders <= set(prop.holders)

    def teardown(self):
        if hasattr(self, "game"):
            try:
                self.attempt("finish", self.game.finish)
                cards = self.check()["cards"]
                if self.game.night.is_finished:
                    assert {
                        each.entrant.name: asdict(each.card)
                        for each in night_cards(self.game.night)
                    } == cards
            finally:
                transaction.savepoint_rollback(self.savepoint)


@pytest.fixture
def reached(cast, monkeypatch):
    """Collect the kinds of action that took effect, since a refused one tests little."""
    monkeypatch.setattr(Night._meta.get_field("seed"), "_get_default", lambda: "seeded")
    AnyNight.cast, AnyNight.reached = cast, set()
    return AnyNight.reached


@pytest.mark.embedded
def test_the_sites_cards_are_always_those_of_its_night_file(reached):
    # Shrinking a failure takes minutes here. Its steps are printed all the same.
    run_state_machine_as_test(
        AnyNight,
        settings=settings(max_examples=EXAMPLES, stateful_step_count=25, phases=[Phase.generate]),
    )
    assert len(reached) >= 10


def test_one_night_that_takes_every_kind_of_step(reached):
    night = AnyNight()
    night.start("bunny", 8, "partner")
    for step in ("arrive", "leave", "pin", "swap"):
        night.change_the_roster(step, 0 if step == "leave" else 1, 2)
    night.tap(1, ["bunco/1"], behind=0)
    night.repeat(0)
    night.undo(0, -1, by_host=False)
    night.ring_or_take_back_the_bell(ring=True)
    night.close_the_round(False, "take back")
    night.correct(0, 0, 2)
    night.close_the_round(False, "next")
    night.tap(1, ["two/2"], behind=1)
    night.accept_late(0)
    night.correct(0, 0, Result(1, buncos=(0, 1, 0, 0)))
    night.change_the_roster("name", 1, 0)
    night.teardown()
    assert reached == {
        *["tap", "repeat", "undo", "correct open", "correct closed", "accept", "next", "take back"],
        *["arrive", "leave", "pin", "swap", "name", "bell", "finish"],
    }
