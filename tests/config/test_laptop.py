"""Test what a hostess with one computer needs: her browser, her phones, and backups."""

import os
import pty
import subprocess
import zipfile
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest

from config import phones_page
from config.server import addresses, phones
from core.accounts.sign_in_links import issue_pass
from operations.backup import daily
from tests.cast import Person
from tests.journeys.room import Room
from tests.running_site import (
    HEADTABLE,
    eventually,
    free_port,
    headtable,
    migrated_environment,
    plain_environment,
)

WIFI = "127.0.0.2"  # Linux has every loopback address, so this one stands in for the wifi's.


@pytest.fixture
def owner(cast, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    cast.owner.user.is_site_owner = True
    cast.owner.user.save()
    return cast.owner


def test_a_virtual_adapter_comes_after_the_wifi(monkeypatch):
    names = [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "bridge100",
        "Intel(R) Wi-Fi 6 AX201 160MHz",
    ]
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=f"192.168.{at}.1", is_IPv4=True)])
        for at, name in enumerate(names)
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.lan_addresses()[0] == "192.168.5.1"


@pytest.mark.embedded
def test_the_first_start_in_a_terminal_opens_her_browser(tmp_path):
    opened, browser, port = tmp_path / "opened", tmp_path / "browser", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    screen, terminal = pty.openpty()
    env = plain_environment(tmp_path / "data", BROWSER=str(browser))
    command = [*HEADTABLE, "serve", f"--port={port}", "--no-sample"]
    with subprocess.Popen(command, env=env, stdout=terminal) as server:
        try:
            link = eventually(lambda: opened.exists() and opened.read_text().strip())
            assert "Become the owner" in httpx.get(link, trust_env=False, timeout=60).text
        finally:
            server.terminate()
            os.close(screen)
            os.close(terminal)


def test_only_the_sites_owner_admits_phones_and_only_on_a_network_that_she_is_on(
    cast, owner, settings, monkeypatch
):
    settings.PORT_FOR_PHONES = 8000
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [WIFI])
    monkeypatch.setattr(phones_page, "LOOKS_FOR_THE_CHANGE", 1)
    assert cast.outsider.browser.post("/manage/phones/", {"address": WIFI}).status_code == 403
    assert "not on that network" in owner.sends("/manage/phones/", address="0.0.0.0")
    assert phones.admitted_address() == ""
    settings.SERVED_AT = f"http://{WIFI}:8000"  # As the server does, once it listens there.
    assert "Phones can come in" in owner.sends("/manage/phones/", address=WIFI)
    assert phones.admitted_address() == WIFI
    owner.sends("/manage/phones/", stop="")
    assert phones.admitted_address() == ""


@pytest.mark.embedded
def test_the_running_site_follows_her_choice(start_site):
    site = start_site("--no-sample")
    choice, there = site.folder / "data" / phones.CHOICE, f"http://{WIFI}:{site.port}"

    def answers(client):
        try:
            return client.get(f"{there}/healthz").is_success
        except httpx.TransportError:
            return False

    stream = urlsplit(Room(site, 4).start().table(1)["stream_url"]).path
    with httpx.Client(trust_env=False, timeout=60) as phone:
        assert not answers(phone)
        for _twice in range(2):
            choice.write_text(WIFI)
            eventually(lambda: answers(phone))
            with phone.stream("GET", there + stream) as watching:
                choice.write_text("")
                assert b"hello" in watching.read()  # It ends.
            assert "not letting phones in" in phone.get(f"{there}/").text
    assert site.answers()
    site.server.terminate()
    assert (site.server.wait(30), "Traceback" in site.output) == (0, False)
    site.staff()
    link = headtable("sign_in", "owner@example.com", env=site.env).stdout
    assert link.startswith(f"{site.url}/sign-in/")


@pytest.mark.embedded
@pytest.mark.django_db(transaction=True)
def test_a_backup_is_made_each_day_and_a_week_of_them_is_kept(owner, clock, tmp_path):
    daily.folder().mkdir()
    for day in range(1, daily.KEPT + 1):
        (old := daily.folder() / f"headtable-2020-01-0{day}.zip").touch()
        os.utime(old, (0, 0))
    assert daily.is_due()
    daily.back_up_now()
    latest, *others = daily.stored_backups()
    assert (latest.path.name, others[-1].path.name) == (
        "headtable-2027-01-04.zip",
        "headtable-2020-01-02.zip",
    )
    assert "secret_keys" in zipfile.ZipFile(latest.path).namelist()
    clock.move_to(latest.made_at + timedelta(hours=23))
    assert not daily.is_due()
    clock.shift(timedelta(hours=2))
    assert daily.is_due()


def test_a_backup_goes_to_the_owner_and_not_to_a_token_or_a_phones_pass(cast, owner):
    daily.folder().mkdir()
    (daily.folder() / "headtable-2020-01-01.zip").write_bytes(b"secrets")
    path, phone = "/manage/backups/headtable-2020-01-01.zip", Person()
    phone.sends(issue_pass(owner.user, "/"))
    assert b"".join(owner.browser.get(path).streaming_content) == b"secrets"
    refused = [each.get(path) for each in (phone.browser, cast.outsider.browser, owner._api)]
    assert [each.status_code for each in refused] == [403, 403, 302]
    assert "sign in with your email" in phone.sees("/manage/backups/")
    assert phone.browser.get("/manage/mail/").status_code == 403  # It would lead to her codes.


@pytest.mark.embedded
def test_a_translation_comes_back_with_its_backup(tmp_path):
    before, after = (migrated_environment(tmp_path / each) for each in ("before", "after"))
    steps = [("translation", "de"), ("backup", tmp_path / "site.zip")]
    assert [headtable(*each, env=before).returncode for each in steps] == [0, 0]
    assert headtable("restore", tmp_path / "site.zip", env=after).returncode == 0
    files = [tmp_path / each / "locale/de/LC_MESSAGES/django.po" for each in ("before", "after")]
    assert files[0].read_bytes() == files[1].read_bytes()
