from datetime import UTC, date, datetime

from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from games.nights.hosting.starting import Players, start_night
from league.seasons.models import Season
from league.seasons.standings import recompute
from tests.cast import Game

SPRING = {"name": "Spring", "starts_on": "2090-03-01", "ends_on": "2090-05-31", "per_win": 1}


def played(cast, month, day, hour=23, **options):
    """Play a night of one round in which Ana, who may be in any seat, beats Bo."""
    game = cast.night(players=2, starts_at=datetime(2090, month, day, hour, tzinfo=UTC), **options)
    game.tap(1, f"bunco/{game.night.round.seats.get(entrant__name='Ana Reyes').number}")
    return game.finish()


def spring(cast):
    id = cast.manager.post("venues/tap-room/seasons/", SPRING).json()["id"]
    run_due()
    return id


def table(person, season_id):
    rows = person.get(f"seasons/{season_id}/standings/").json()["results"]
    return [{name: row[name] for name in row.keys() - {"player", "movement"}} for row in rows]


def test_a_season_counts_its_venues_finished_nights_by_their_local_date(cast):
    played(cast, 3, 1)
    season = spring(cast)
    played(cast, 6, 1, hour=2)  # Still May 31 in Chicago.
    played(cast, 3, 1, hour=2)
    played(cast, 4, 1, venue=cast.other_venue)
    cast.night(starts_at=datetime(2090, 4, 1, tzinfo=UTC)).play_round().next()
    recompute(season)
    assert table(cast.nobody, season) == [
        {
            "rank": 1,
            "name": "Ana R.",
            "points": 2,
            "nights": 2,
            "wins": 2,
            "losses": 0,
            "buncos": 2,
        },
        {"rank": 2, "name": "Bo O.", "points": 0, "nights": 2, "wins": 0, "losses": 2, "buncos": 0},
    ]


def test_equal_points_share_a_rank(cast):
    cast.night(players=4).play_round().finish()
    assert [row["rank"] for row in table(cast.nobody, Season.objects.get().pk)] == [1, 1, 3, 3]


def test_only_its_staff_see_full_names(cast):
    season = spring(cast)
    played(cast, 4, 1)
    assert [table(each, season)[0]["name"] for each in (cast.host, cast.outsider)] == [
        "Ana Reyes",
        "Ana R.",
    ]
    assert "Reyes" not in cast.nobody.browser.get(f"/seasons/{season}/").text


def test_a_night_outside_every_season_opens_one_that_overlaps_none(cast):
    spring(cast)
    played(cast, 7, 1)
    played(cast, 8, 1)
    opened = Season.objects.get(name="2090 season")
    assert (opened.starts_on, opened.ends_on) == (date(2090, 6, 1), date(2090, 12, 31))
    assert table(cast.nobody, opened.pk)[0]["nights"] == 2


def test_changing_the_dates_changes_the_table(cast):
    season = spring(cast)
    played(cast, 3, 2)
    path = f"/manage/season/{season}/edit/"
    assert (
        'id="id_ends_on_error"'
        in cast.manager.browser.post(path, {**SPRING, "ends_on": "2090-01-01"}).text
    )
    cast.manager.browser.post(path, {**SPRING, "starts_on": "2090-04-01"})
    run_due()
    assert table(cast.nobody, season) == []


def test_alike_short_names_are_told_apart(cast):
    event = cast.event()
    for name in ("Ann Lee", "Ann Lopez"):
        book(event, Party(name, "ann@example.com"))
    Game(start_night(event, Players.BOOKED)).play_round().finish()
    assert {row["name"] for row in table(cast.nobody, Season.objects.get().pk)} == {
        "Ann L.",
        "Ann L. (2)",
    }
