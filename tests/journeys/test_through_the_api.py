"""The whole night with no browser: real server, streams and Celery."""

import os

import pytest

from games.rules.nightfile import read_night
from games.rules.replay import replay
from tests.cast import NAMES, email_of
from tests.journeys.api_night import booked_event, bunco, enter, open_venue, started
from tests.running_site import eventually, free_port


def next_event(events, name):
    return next(data for event, data in events if event == name)


def play_a_night(site, staff, preset):
    event, tickets = booked_event(site, staff, 12, preset=preset)
    path = f"events/{event['id']}/"
    night = started(staff, event)
    head, middle, bottom = night["tables"]
    with site.stream(bottom["stream_url"]) as events:
        for round in range(1, night["rounds"] + 1):
            enter(
                site,
                middle,
                round,
                type="roll",
                dice=[1, 2, 3] if round % 6 in (1, 2, 3) else [4, 5, 6],
            )
            bunco(site, head, round)
            assert next_event(events, "bell")["round"] == round
            for _ in range(4 if preset == "bunny" else 0):
                enter(
                    site,
                    middle,
                    round,
                    type="roll",
                    dice=[round % 6 + 1] * 2 + [(round + 1) % 6 + 1],
                )
            enter(site, bottom, round, type="roll_off", dice=[2, 5])
            step = "next/" if round < night["rounds"] else "finish/"
            staff("POST", f"{path}night/{step}", {"round": round})
    scored = replay(read_night(staff("GET", f"{path}night/file/")))
    for award in eventually(lambda: staff("GET", f"{path}awards/")["results"]):
        assert award["players"] == scored["leaders"][award["category"]]
    assert tickets["Ana Reyes"] in str(
        [mail.get_body("plain").get_content() for mail in site.mails()]
    )
    return scored["cards"]


def test_a_season_of_one_night_under_each_house(start_site):
    site = start_site("--no-sample", *(["--workers=2"] if os.environ.get("REDIS_URL") else []))
    staff = site.staff()
    open_venue(staff)
    dates = {"starts_on": "2090-01-01", "ends_on": "2090-12-31"}
    season = staff("POST", "venues/tap-room/seasons/", {"name": "2090", **dates})
    nights = [play_a_night(site, staff, preset) for preset in ("bar", "bunny", "tiara")]

    def standings():
        rows = staff("GET", f"seasons/{season['id']}/standings/")["results"]
        return all(row["nights"] == 3 for row in rows) and {
            row["name"]: row["points"] for row in rows
        }

    assert eventually(standings) == {
        name: sum(each[name]["wins"] for each in nights) for name in NAMES
    }
    assert sorted(mail["To"] for mail in site.mails()) == sorted(map(email_of, NAMES * 3))
    assert site.http.get("/live/table/nosuchkey/").status_code == 404
    assert "WARNING" not in site.output


@pytest.mark.postgres
def test_a_bell_crosses_processes_with_redis_gone(start_site):
    nowhere = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    site = start_site("--no-sample", env=nowhere, celery=False)
    other = start_site("--no-sample", embedded=True, env=site.env, celery=False)
    staff = site.staff()
    open_venue(staff)
    head, bottom = started(staff, booked_event(site, staff, 8)[0])["tables"]
    with other.stream(f"/live/table/{bottom['key']}/") as events:
        bunco(site, head)
        assert next_event(events, "bell")["bell"] is True
