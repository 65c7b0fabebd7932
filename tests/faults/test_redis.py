import pytest

from tests.faults.servers import Redis
from tests.faults.traffic import PEOPLE, Traffic
from tests.running_site import eventually


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path).start()
    yield server
    server.stop()


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("fault", "cure"), [("stop", "start"), ("hang", "resume")], ids=["restarted empty", "hanging"]
)
def test_the_night_goes_on_without_redis_and_jobs_run_once_it_is_back(
    redis, start_site, fault, cure
):
    site = start_site("--no-sample", env={"REDIS_URL": redis.url})
    other = start_site("--no-sample", embedded=True, env=site.env, celery=False)
    traffic = Traffic(site)
    room = traffic.room
    site.mail_to("di.patel@example.com", "Your ticket")
    try:
        getattr(redis, fault)()
        assert not traffic.start().finish().setbacks
        with other.stream(f"/live/table/{room.table(2)['key']}/") as events:
            room.bunco(1)
            assert "bell" in (name for name, _data in events)
        room.finish()
    finally:
        getattr(redis, cure)()
    assert eventually(lambda: room.staff("GET", f"{room.path}awards/")["results"])
    assert traffic.mail_counts() == {1: PEOPLE}
