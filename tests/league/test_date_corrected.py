"""Test that a played night's date can be corrected, and that it then counts on the new date."""

from datetime import date

import pytest

from bookings.events.models import Event
from core.outbox.runner import run_due
from games.nights.models import Night
from league.history.models import Summary
from league.reports.figures import night_figures
from tests.bookings.open_page import OpenPage
from tests.league.scenes import Season, play

pytestmark = pytest.mark.usefixtures("clock")


def redate(cast, event_id, day):
    page = OpenPage(cast.manager, f"/manage/e/{event_id}/edit/").send(day=day)
    run_due()
    return page


def test_a_night_moves_to_the_season_history_and_report_of_its_new_date(cast):
    spring = Season(cast, name="Spring", ends_on="2026-05-31")
    summer = Season(cast, name="Summer", starts_on="2026-06-01")
    night, day = play(cast, "03-02", "Ana 5-1, Bo 1-5"), date(2026, 6, 2)
    redate(cast, night.pk, day.isoformat())
    assert (spring.table(), summer.table()) == ("", "1 Ana 5, 2 Bo 1")
    assert {each.day for each in Summary.objects.all()} == {day}
    assert [each.event for each in night_figures(cast.venue, day, day)] == [night.pk]


def test_a_closed_season_is_flagged_when_a_night_leaves_it(cast):
    season, night = Season(cast), play(cast, "03-02", "Ana 5-1, Bo 1-5")
    season.post("close")
    redate(cast, night.pk, "2025-03-02")
    assert season.admin.get(season.path).json()["flagged"]
    assert season.table() == "1 Ana 5, 2 Bo 1"


def test_a_night_in_play_follows_its_date_too(cast):
    game = cast.night(players=4)
    redate(cast, game.event.pk, "2026-06-02")
    assert Night.objects.get().played_on == date(2026, 6, 2)


def test_a_night_that_has_not_started_cannot_move_into_the_past(cast):
    event = cast.event()
    redate(cast, event.pk, "2026-06-02")
    assert Event.objects.get().starts_at == event.starts_at
