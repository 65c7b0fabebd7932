from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from core.outbox.runner import run_due
from games.draws.drawing import draw, slip_for, undo_draw
from games.draws.editing import add_prizes
from games.draws.pasting import Gift
from games.prizes.host_decisions import roll_off
from games.prizes.models import Award
from tests.league.scenes import play


@pytest.fixture
def game(cast, clock, mailoutbox, online):
    """Play a night in which Ana rolls the one bunco, and ties with her partner for most wins."""
    game = cast.night(players=4, starts_at=timezone.now())
    game.tap(1, f"bunco/{game.night.round.seats.get(entrant__name='Ana Reyes').number}")
    run_due()
    mailoutbox.clear()
    return game.finish()


def test_it_waits_for_the_prizes_and_has_her_card_prizes_rank_and_the_next_night(
    cast, game, clock, mailoutbox
):
    cast.event(visibility="invitation", starts_at=timezone.now() + timedelta(days=1))
    following = cast.event()
    assert mailoutbox == []
    roll_off(Award.objects.get(status="tied"), by=None)
    clock.shift(30)
    run_due()
    (hers,) = (each for each in mailoutbox if each.to[0].startswith("ana"))
    assert len(mailoutbox) == 4
    for words in (
        "Won 1, lost 0, 1 bunco. Place 1 of 4",
        "You won: Most buncos",
        "number 1 in “2027 season”",
        following.get_absolute_url(),
    ):
        assert words in hers.body
    assert not any("nobody earned" in each.body for each in mailoutbox)
    assert "List-Unsubscribe" in hers.extra_headers


def test_it_comes_anyway_after_half_an_hour_once_and_not_to_those_who_opted_out(
    cast, game, clock, mailoutbox
):
    cast.venue.unsubscribed.create(email="bo.okafor@example.com")
    clock.shift(timedelta(minutes=31))
    run_due()
    game.at_table(cast.host, game.round(1), 1, "winner", winner=2)
    clock.shift(60)
    run_due()
    assert sorted(each.to[0][:2] for each in mailoutbox) == ["an", "cy", "di"]


def test_it_names_the_draws_that_she_won_and_none_that_was_undone(game, clock, mailoutbox):
    event = game.night.event
    add_prizes(event, [Gift("Wine & cheese"), Gift("Candle")])
    draw(event, id=uuid4(), slip=slip_for(event, "Ana Reyes"))
    undo_draw(draw(event, id=uuid4(), slip=slip_for(event, "Bo Okafor")))
    clock.shift(timedelta(minutes=31))
    run_due()
    (hers,) = (each for each in mailoutbox if "in a draw" in each.body)
    assert (hers.to, len(mailoutbox)) == (["ana.reyes@example.com"], 4)
    assert "You won in a draw: Wine & cheese\n" in hers.body
    assert "<strong>Wine &amp; cheese</strong>" in hers.alternatives[0].content


def test_a_night_that_is_keyed_in_long_after_sends_none(cast, clock, mailoutbox):
    play(cast, "01-05", "Ana 6-0 1, Bo 0-6")
    assert mailoutbox == []


def test_a_prize_that_nobody_earned_does_not_read_as_earned(cast, clock, mailoutbox, online):
    game = cast.night(players=4, starts_at=timezone.now())
    game.tap(1, " ".join(["two/1"] * 11))
    game.finish()
    for tie in Award.objects.filter(status="tied"):
        roll_off(tie, by=None)
    roll_off(Award.objects.get(category="most_buncos"), by=None)
    clock.shift(timedelta(minutes=31))
    run_due()
    (hers,) = (each for each in mailoutbox if "Most buncos" in each.body)
    for text in (hers.body, hers.alternatives[0].content):
        assert "which the host gave out since nobody earned it" in text
