"""Run the busiest paths through a real PgBouncer in transaction mode."""

import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.journeys.room import Room
from tests.running_site import RunningSite, eventually, free_port, headtable

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = [pytest.mark.postgres, pytest.mark.skipif(not PROGRAM, reason="It needs PgBouncer.")]
CONFIG = """
[databases]
* = host={url.hostname} port={url.port} user={url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
{more}
"""


@pytest.fixture
def pooled_site(tmp_path):
    site, port = RunningSite(tmp_path / "site"), free_port()
    url = urlsplit(site.env["DATABASE_URL"])
    version = re.search(r"(\d+)\.(\d+)", subprocess.check_output([PROGRAM, "-V"], text=True))
    keeps_statements = tuple(map(int, version.groups())) >= (1, 21)
    site.env["HEADTABLE_PREPARED_STATEMENTS"] = "on" if keeps_statements else "off"
    site.env["HEADTABLE_RATE_LIMITS"] = "off"
    site.env["DATABASE_URL"] = url._replace(netloc=f"{url.username}@127.0.0.1:{port}").geturl()
    more = "max_prepared_statements = 200" * keeps_statements
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        Path(config.name).write_text(CONFIG.format(url=url, port=port, more=more))
        Path(config.name).chmod(0o644)
        with (tmp_path / "pooler.log").open("w") as log:
            as_whom = ["--user=nobody"] * (os.geteuid() == 0)  # It refuses to run as root.
            pooler = subprocess.Popen([PROGRAM, *as_whom, config.name], stderr=log)
        try:
            eventually(lambda: "listening on" in (tmp_path / "pooler.log").read_text())
            yield site.start("--no-sample", "--workers=2")
        finally:
            site.close()
            pooler.kill()
            pooler.wait()


def test_a_rush_a_night_and_a_backup_go_through_a_pooler(pooled_site, tmp_path):
    site = pooled_site
    room = Room(site, 8).start()
    staff = site.staff()
    slug = staff("GET", "venues/")["results"][0]["slug"]
    plan = {"title": "Rush", "starts_at": "2090-07-01T19:00Z", "published": True, "seats": 40}
    event = staff("POST", f"venues/{slug}/events/", plan)

    def book(number):
        site.http.get(f"/e/{event['id']}/").raise_for_status()
        party = {"name": f"Player {number}", "email": f"p{number}@example.com"}
        return site.http.post(f"/api/v1/events/{event['id']}/bookings/", json=party)

    with ThreadPoolExecutor(8) as crowd:
        answers = list(crowd.map(book, range(60)))
    assert {each.status_code for each in answers} <= {201, 409}
    assert sum(each.json().get("status") == "confirmed" for each in answers) == 40
    with site.stream(room.table(2)["stream_url"]) as events:
        room.bunco(1)
        assert "bell" in (name for name, _data in events)
    site.mail_to("p0@example.com", "Your ticket")
    assert headtable("backup", tmp_path / "site.zip", env=site.env).returncode == 0
    logs = "".join(each.read_text() for each in site.folder.glob("*.log"))
    assert not re.search(r'"level": "(warning|error)"', logs), logs[-2000:]
