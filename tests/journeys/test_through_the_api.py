"""The whole night with no browser: real server, streams and Celery."""

import os

import pytest

from games.rules.nightfile import read_night
from games.rules.replay import replay
from tests.journeys.room import Room
from tests.names import NAMES, email_of
from tests.running_site import eventually, free_port


def next_event(events, name):
    return next(data for event, data in events if event == name)


def play_a_night(room, preset):
    night = room.plan(12, preset=preset).start().night
    with room.site.stream(night["tables"][2]["stream_url"]) as events:
        for round in range(1, night["rounds"] + 1):
            target, other, another = ((round + step) % 6 + 1 for step in (-1, 0, 1))
            room.enter(2, type="roll", dice=[target, other, another])
            room.bunco(1)
            assert next_event(events, "bell")["round"] == round
            for _ in range(4 if preset == "bunny" else 0):
                room.enter(2, type="roll", dice=[other, other, another])
            room.enter(3, type="roll_off", dice=[2, 5])
            (room.next if round < night["rounds"] else room.finish)()
    scored = replay(read_night(room.staff("GET", f"{room.path}night/file/")))
    for award in eventually(lambda: room.staff("GET", f"{room.path}awards/")["results"]):
        assert award["players"] == scored["leaders"][award["category"]]
    assert room.tickets["Ana Reyes"] in room.site.mail_to(email_of("Ana Reyes"), "Your ticket")
    return scored["cards"]


def test_a_season_of_one_night_under_each_house(start_site):
    site = start_site("--no-sample", *(["--workers=2"] if os.environ.get("REDIS_URL") else []))
    room, dates = Room(site, 0), {"starts_on": "2090-01-01", "ends_on": "2090-12-31"}
    season = room.staff("POST", f"venues/{room.slug}/seasons/", {"name": "2090", **dates})
    nights = [play_a_night(room, preset) for preset in ("bar", "bunny", "tiara")]

    def standings():
        rows = room.staff("GET", f"seasons/{season['id']}/standings/")["results"]
        return all(row["nights"] == 3 for row in rows) and {
            row["name"]: row["points"] for row in rows
        }

    assert eventually(standings) == {
        name: sum(each[name]["wins"] for each in nights) for name in NAMES
    }
    tickets = [mail["To"] for mail in site.mails() if "Your ticket" in mail["Subject"]]
    assert sorted(tickets) == sorted(map(email_of, NAMES * 3))
    assert site.http.get("/live/table/nosuchkey/").status_code == 404
    assert "WARNING" not in site.output


@pytest.mark.postgres
def test_a_bell_crosses_processes_with_redis_gone(start_site):
    nowhere = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    site = start_site("--no-sample", env=nowhere, celery=False)
    other = start_site("--no-sample", embedded=True, env=site.env, celery=False)
    room = Room(site, 8).start()
    with other.stream(f"/live/table/{room.table(2)['key']}/") as events:
        room.bunco(1)
        assert next_event(events, "bell")["bell"] is True
