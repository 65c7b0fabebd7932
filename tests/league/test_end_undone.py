"""Test that a night whose end is undone stops counting, and counts once when it ends again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.events.models import Event
from core.outbox.jobs import enqueue_listeners
from core.outbox.runner import run_due
from games.nights.hosting.corrections import give_result
from games.nights.hosting.rounds import NIGHT_FINISHED
from games.nights.models import Card, Night
from games.nights.storage.room import Room
from league.history.models import Summary
from tests.league.scenes import Season, key_cards, play, player, signed_in


def set_status(event, status, **fields):
    finished_at = timezone.now() if status == Night.Status.FINISHED else None
    Night.objects.filter(pk=event.pk).update(status=status, finished_at=finished_at, **fields)
    enqueue_listeners(NIGHT_FINISHED, venue_id=event.venue_id, night_id=str(event.pk))
    run_due()


def remove_cards(event):
    Card.objects.filter(entrant__night=event.pk).delete()
    set_status(event, Night.Status.PLANNED, played_on=None)


@pytest.fixture
def season(cast, clock):
    return Season(cast, ends_on="2027-12-31")


def test_a_night_back_in_play_leaves_the_standings_and_her_history(cast, season):
    game, ana = cast.night(players=4).play_round().finish(), signed_in("ana.reyes@example.com")
    before = season.table(), ana.get("me/").json()
    set_status(game.event, Night.Status.PLAYING)
    me = ana.get("me/").json()
    assert (season.table(), me["nights"], me["prizes"]) == ("", 0, [])
    assert ana.browser.get(f"/me/night/{game.id}/").status_code == 404
    set_status(game.event, Night.Status.FINISHED)
    assert (season.table(), ana.get("me/").json()) == before


def test_recaps_go_again_only_if_it_ends_differently(cast, season, clock, mailoutbox):
    event, ana, bo = cast.event(), player(cast.venue, "Ana"), player(cast.venue, "Bo")
    for wins, sent in ((4, 2), (4, 2), (5, 4)):
        key_cards(cast, event, {ana: wins, bo: 6 - wins})
        clock.shift(timedelta(hours=1))
        run_due()
        assert sum("How your night" in each.subject for each in mailoutbox) == sent
        assert season.table() == f"1 Ana {wins}, 2 Bo {6 - wins}"
        remove_cards(event)
        assert (season.table(), Summary.objects.count()) == ("", 0)


def test_the_host_is_told_while_a_correction_leaves_the_recaps_wrong(cast, clock, online):
    game = cast.night(players=4).play_round().finish()
    clock.shift(timedelta(hours=1))
    run_due()
    round_, console = game.round(1), f"/manage/e/{game.id}/night/"
    winner = Room.load(game.night, game.table(1), round_=round_).tables[0].state.winner
    for result, is_wrong in ((winner, False), (3 - winner, True)):
        give_result(round_, 1, result, by=cast.host.user)
        run_due()
        assert ("since players were emailed their results" in cast.host.sees(console)) is is_wrong


def test_a_closed_season_is_flagged_until_the_night_ends_again(cast, season):
    night = play(cast, "03-02", "Ana 5-1, Bo 1-5")
    season.post("close")
    for status, flagged in ((Night.Status.PLAYING, True), (Night.Status.FINISHED, False)):
        set_status(night.event, status)
        assert season.admin.get(season.path).json()["flagged"] is flagged


def test_a_finals_leaves_the_hall_of_fame_until_it_ends_again(cast, season):
    play(cast, "03-02", "Ana 5-1, Bo 1-5")
    event = Event.objects.get(pk=season.post("finals", top=2, event=cast.event().pk)["event"])
    key_cards(cast, event, {player(cast.venue, "Ana"): 2, player(cast.venue, "Bo"): 4})
    season.post("close")
    for status, winners in ((Night.Status.PLAYING, []), (Night.Status.FINISHED, ["Bo"])):
        set_status(event, status)
        (plaque,) = cast.nobody.get(f"leagues/{season.league.pk}/hall-of-fame/").json()["results"]
        assert plaque["finals_winners"] == winners
