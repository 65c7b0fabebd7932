from functools import partial
from uuid import uuid4

import pytest

from core.outbox import runner
from core.outbox.models import Job
from games.nights.hosting.clock import set_clock
from games.nights.hosting.rounds import next_round, take_back_round
from games.nights.models import Entry, LateEntry, RoundCard
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap
from tests.games.rules.dice_words import entry
from tests.races.together import together

pytestmark = pytest.mark.django_db(transaction=True)


def tap(game, table, word, round=1):
    return partial(enter_tap, game.table(table), Tap(uuid4(), round, entry(word)))


def test_tables_that_reach_the_goal_together_ring_one_bell(cast):
    game = cast.night(players=16, preset="tiara")
    tables = together(*(tap(game, number, "bunco/1") for number in range(1, 5)))
    assert [table.state.winner for table in tables] == [1] * 4
    assert Entry.objects.filter(table=None).count() == 1


def test_one_tap_sent_many_times_at_once_counts_once(cast):
    tables = together(*[tap(cast.night(), 2, "two/1")] * 5)
    assert {table.state.score for table in tables} == {(2, 0)}


def test_a_tap_that_meets_the_next_round_is_counted_or_kept(cast):
    game = cast.night()
    for number in range(1, 5):
        player = game.play_round().name_at(2, 1)
        close = partial(next_round, game.night, number)
        *taps, _, _ = together(*(tap(game, 2, "one/1", number) for _ in range(3)), close, close)
        late = LateEntry.objects.filter(round__number=number).count()
        assert taps.count("round_closed") == late
        assert RoundCard.objects.get(round__number=number, entrant__name=player).points == 5 - late
        assert game.night.round.number == number + 1


def test_workers_never_claim_the_same_job(cast):
    cast.event(booked=8)
    claims = together(*[lambda: [job.pk for job in iter(runner.claim, None)]] * 4)
    assert sorted(pk for each in claims for pk in each) == sorted(
        Job.objects.values_list("pk", flat=True)
    )


def test_two_hosts_who_press_together_take_one_step(cast):
    game, hosts = cast.night().play_round(), (cast.host.user, cast.manager.user)
    first = game.night.round
    together(*(partial(next_round, game.night, 1, round_id=first.pk, by=host) for host in hosts))
    second = game.night.round
    assert (second.number, game.night.rounds.count()) == (2, 2)
    assert sorted(
        map(str, together(*(partial(take_back_round, second, by=host) for host in hosts)))
    ) == [
        "None",
        "round_closed",
    ]
    assert game.night.round == first


def test_the_last_tables_to_confirm_together_start_the_countdown(cast):
    game = cast.night(players=16)
    set_clock(game.night.round, None, 30)
    game.play_round()
    together(*(tap(game, number, "confirm") for number in range(1, 5)))
    runner.run_due()
    assert game.night.next_round_at is not None
