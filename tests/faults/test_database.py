import resource
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.faults.servers import Postgres, family
from tests.faults.traffic import PEOPLE, Traffic
from tests.journeys.room import Room
from tests.running_site import eventually


@pytest.fixture
def postgres():
    server = Postgres()
    try:
        yield server.start()
    finally:
        server.remove()


@pytest.mark.postgres
def test_postgresql_crashes_and_comes_back(postgres, start_site):
    site = start_site("--no-sample", postgres=postgres.url)
    traffic = Traffic(site)
    with site.stream(traffic.tables[0]["stream_url"]) as events:
        traffic.start().once_under_way()
        postgres.crash()
        try:
            page = site.http.get(traffic.room.event["url"])
            eventually(lambda: traffic.setbacks["try_again"])
        finally:
            postgres.start()
        traffic.finish().room.bunco(1)
        assert "bell" in (name for name, _data in events)
    assert (page.status_code, "try again" in page.text.lower()) == (503, True)
    assert traffic.setbacks.keys() == {"try_again"}
    # A mail that had gone when the database went is not known to have gone.
    assert traffic.mail_counts()[1] >= PEOPLE - 1


def let_files_grow_to(size, site):
    """Limit the size of the site's files. Past this, each write fails, as on a full disk."""
    for pid in family(site.server):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.embedded
def test_the_disk_fills_and_is_cleared(start_site):
    site = start_site("--no-sample")
    traffic = Traffic(site).start().once_under_way()
    let_files_grow_to(0, site)
    eventually(lambda: traffic.setbacks["try_again"] > 10)
    assert site.http.get(traffic.room.event["url"]).status_code == 200
    let_files_grow_to(resource.RLIM_INFINITY, site)
    assert traffic.finish().setbacks.keys() == {"try_again"}
    assert traffic.mail_counts()[1] >= PEOPLE - 2


@pytest.mark.postgres
def test_connections_stay_bounded_however_many_streams_are_open(start_site):
    site = start_site("--no-sample", celery=False)
    room = Room(site, 8).start()
    url = room.table(2)["stream_url"]
    with ExitStack() as stack:
        limits = httpx.Limits(max_connections=None)
        client = stack.enter_context(httpx.Client(limits=limits, trust_env=False, timeout=60))
        streams = [stack.enter_context(client.stream("GET", url)).iter_lines() for _ in range(200)]
        room.bunco(1)
        assert all("event: bell" in lines for lines in streams)
        with psycopg.connect(site.env["DATABASE_URL"]) as connection:
            others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            assert connection.execute(others).fetchone()[0] <= 14
