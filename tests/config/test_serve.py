import re
import signal
import socket
import sys
import zipfile

import pytest
from django.core.management import CommandError, call_command
from hatchling.builders.wheel import WheelBuilder

from tests.running_site import CHECKOUT, eventually, headtable, plain_environment


@pytest.mark.embedded
def test_the_wheel_serves_the_same_site_and_stops_cleanly(start_site, tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    launch = "from config import cli; assert 'installed' in cli.__file__; cli.main()"
    site = start_site(
        embedded=True,
        command=[sys.executable, "-c", launch],
        env={"PYTHONPATH": str(tmp_path / "installed")},
    )
    pad, welcome = site.printed_link("t"), site.printed_link("welcome")
    for url in (pad, welcome, "/", "/v/sample/", "/api/v1/docs/"):
        page = site.http.get(url).raise_for_status()
        for asset in re.findall(r'"(/static/[^"]+)"', page.text):
            site.http.get(asset).raise_for_status()
    assert "Nothing here" in site.http.get("/no-such-page/?é").text

    with site.stream(f"/live/table/{pad.split('/')[-2]}/") as events:
        site.server.send_signal(signal.SIGINT)
        assert list(events) == []
    assert site.server.wait(30) == 0
    assert "Traceback" not in site.output

    site.start()
    assert (site.printed_link("t"), site.printed_link("welcome")) == (pad, welcome)
    site.server.kill()
    eventually(lambda: not site.answers())


def test_the_embedded_site_refuses_a_second_worker(settings):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match="needs both DATABASE_URL and REDIS_URL"):
        call_command("serve", "--workers=2")


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Cannot listen on 127.0.0.1, port {port}"):
            call_command("serve", f"--port={port}")


def test_a_bad_setting_is_named_in_one_line(tmp_path):
    done = headtable("serve", env=plain_environment(tmp_path, SITE_URL="bunco.example"))
    assert (done.returncode, done.stderr) == (
        1,
        "headtable: SITE_URL must start with http:// or https://.\n",
    )


@pytest.mark.embedded
def test_token_prints_only_a_token_even_on_a_new_site(tmp_path):
    done = headtable("token", "me@example.com", env=plain_environment(tmp_path / "new"))
    assert re.fullmatch(r"ht_\S{43}\n", done.stdout)
