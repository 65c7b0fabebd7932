"""The compose file's own commands as local processes, and what an operator sees of them."""

import json
import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from core.outbox.models import Job
from operations.logs import JSONLines
from tests.journeys.room import Room
from tests.running_site import CHECKOUT, RunningSite, eventually, headtable, plain_environment

SERVICES = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
HTTPS = {"SITE_URL": "https://bunco.example.com", "SECRET_KEY": "".join(map(chr, range(65, 123)))}


def here(command, port):
    """On this machine's loopback, with this environment's programs."""
    program, *words = (
        each.replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1") for each in command
    )
    return [str(Path(sys.executable).with_name(program)), *words]


def test_no_service_is_root_unchecked_or_has_a_default_secret():
    assert re.search(r"^USER headtable$", (CHECKOUT / "Dockerfile").read_text(), re.MULTILINE)
    for name, service in SERVICES.items():
        assert "build" in service or service["user"] != "root"
        assert "healthcheck" in service or name == "migrate"
        for variable, value in service.get("environment", {}).items():
            assert ":?" in value or not re.search("SECRET|PASSWORD|DATABASE", variable)
    for name in ("web", "worker", "beat"):
        assert SERVICES[name]["depends_on"]["migrate"] == {
            "condition": "service_completed_successfully"
        }


@pytest.mark.embedded
@pytest.mark.skipif(not shutil.which("docker-compose"), reason="It needs Compose's own program.")
def test_compose_itself_passes_on_every_setting_and_offers_https(tmp_path):
    shutil.copy(CHECKOUT / "docker-compose.yml", tmp_path)
    manual = (CHECKOUT / "docs/operating.md").read_text()
    chosen = {name: f"my{name}" for name in re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)}
    lines = (f"{name}={value}\n" for name, value in {**chosen, "POSTGRES_PASSWORD": "p"}.items())
    (tmp_path / ".env").write_text("".join(lines))

    def services(*profile):
        command = ["docker-compose", *profile, "config", "--format=json"]
        env = {"PATH": os.environ["PATH"]}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True)
        return json.loads(done.stdout)["services"]

    for name in ("migrate", "web", "worker", "beat"):
        given = services()[name]["environment"]
        replaced = {each for each in chosen if given[each] != chosen[each]}
        assert replaced == {"DATABASE_URL", "REDIS_URL", "HEADTABLE_DATA"}
    assert "https" not in services()
    assert "mySITE_URL" in services("--profile=https")["https"]["command"]


@pytest.mark.postgres
def test_the_compose_commands_run_a_night_and_log_no_secret(tmp_path):
    site = RunningSite(tmp_path / "site")

    def run(command):
        return subprocess.run(
            here(command, site.port), env=site.env, cwd=site.folder, capture_output=True
        ).returncode

    try:
        assert run(SERVICES["migrate"]["command"]) == 0
        checks = [SERVICES[name]["healthcheck"]["test"][1:] for name in ("worker", "beat", "web")]
        assert [run(each) for each in checks] == [1, 1, 1]
        for name, log in (("worker", "worker"), ("beat", "beat"), ("web", "serve")):
            site.server = site.spawn(log, here(SERVICES[name]["command"], site.port))
        for check in checks:
            eventually(lambda check=check: run(check) == 0)

        room = Room(site, 8).start()
        table = room.table(2)
        with site.stream(table["stream_url"]) as events:
            room.bunco(1)
            assert "bell" in (name for name, _data in events)
        site.http.get(room.tickets["Ana Reyes"])
        site.mail_to("ana.reyes@example.com", "Your ticket")
    finally:
        site.close()
    logs = "".join(each.read_text() for each in site.folder.glob("*.log"))
    lines = [json.loads(each) for each in logs.splitlines() if each.startswith("{")]
    assert any(each.get("route") == "ticket/<slug:key>/" for each in lines)
    assert not any(
        each in logs
        for each in ("@example.com", table["key"], room.tickets["Ana Reyes"].split("/")[-2], "ht_")
    )


def test_a_log_line_loses_keys_tokens_and_addresses():
    text = (
        "/ticket/abcdefghijkmnpqrstuvwx23/ for o'neil+a@example.com from 203.0.113.9, ht_"
        + "A" * 43
    )
    try:
        raise OSError(f"{text} at redis://user:secret@host")
    except OSError:
        record = logging.LogRecord("x", logging.ERROR, "", 0, text, (), sys.exc_info())
    line = JSONLines().format(record)
    assert json.loads(line)["message"].startswith("/ticket/[key]/ for ")
    assert not re.search("abcdefgh|example|203|AAAA|user:|secret@", line)


@pytest.mark.embedded
def test_check_deploy_is_clean(tmp_path):
    done = headtable(
        "check", "--deploy", "--fail-level=WARNING", env=plain_environment(tmp_path, **HTTPS)
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.embedded
def test_behind_a_proxy_only_plain_http_is_redirected(start_site):
    site = start_site("--no-sample", env=HTTPS)
    assert site.http.get("/join/").headers["Location"] == "https://bunco.example.com/join/"
    proxied = site.http.get(
        "/join/", headers={"X-Forwarded-Proto": "https", "Host": "bunco.example.com"}
    )
    assert (proxied.status_code, "Strict-Transport-Security" in proxied.headers) == (200, True)


@pytest.mark.embedded
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://user:se/cret@host/name"),
        ("REDIS_URL", "redis://"),
        ("REDIS_URL", "redis://host/abc"),
        ("SECRET_KEY", "short"),
        ("SITE_URL", "https://example.com/bunco"),
        ("EMAIL_FROM", "nights"),
        ("HEADTABLE_RATE_LIMITS", "0"),
    ],
)
def test_a_bad_setting_stops_a_worker_with_one_line_that_names_it(tmp_path, name, value):
    env = plain_environment(tmp_path, **{**HTTPS, name: value})
    done = subprocess.run(
        [sys.executable, "-m", "celery", "-A", "config", "worker"],
        env=env,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (
        done.returncode,
        done.stderr.count("\n"),
        name in done.stderr,
        "cret" in done.stderr,
    ) == (1, 1, True, False)


def test_only_the_operator_sees_the_status_and_retries_what_was_given_up(cast):
    cast.owner.user.is_site_owner = True
    cast.owner.user.save()
    Job.objects.create(
        name="reservations.mail", arguments={}, due_at=None, last_error="550 ana@example.com"
    )
    page = cast.owner.sees("/manage/status/")
    assert all(each in page for each in ("Never seen", "Given up", "550 [address]"))
    assert ("Not used" in page) != bool(os.environ.get("REDIS_URL"))
    assert cast.outsider.browser.post("/manage/status/").status_code == 403
    assert "Due: 1" in cast.owner.sends("/manage/status/")


@pytest.mark.embedded
def test_the_embedded_worker_and_beat_are_seen(shared_site):
    for part in ("worker", "beat"):
        eventually(lambda part=part: headtable("alive", part, env=shared_site.env).returncode == 0)


def test_the_operator_chooses_whether_strangers_may_open_a_venue(cast, settings):
    assert cast.host.browser.get("/manage/new/").status_code == 403
    settings.ANYONE_MAY_OPEN_VENUES = True
    assert cast.host.browser.get("/manage/new/").status_code == 200
    assert "Run your own nights" in cast.nobody.sees("/")
