"""Test that the manual's examples run as written, and that its links and commands are real."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import get_commands

from tests.running_site import CHECKOUT, PATIENCE, headtable, plain_environment

PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]


def example(page, kind):
    return re.search(rf"```{kind}\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL)[1]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        text = page.read_text()
        for link in re.findall(r'\]\((?!http)(.*?)\)|src="(.*?)"', text):
            file, _mark, anchor = "".join(link).partition("#")
            target = page.parent / file if file else page
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors(target), (page.name, link)
        for path in re.findall(
            r"`((?:core|bookings|games|league|operations|config|tests)/[\w/.]*)`", text
        ):
            assert (CHECKOUT / path).exists(), (page.name, path)


def test_it_names_every_command_and_setting_and_no_other():
    manual = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"(?:`|^|\()headtable (\w+)", manual, re.MULTILINE))
    ours = {name for name, app in get_commands().items() if app == "config"}
    assert ours <= named <= get_commands().keys()
    targets = re.search(r"\.PHONY: (.*)", (CHECKOUT / "Makefile").read_text())[1].split()
    assert set(re.findall(r"(?:`|^)make (\w+)", manual, re.MULTILINE)) == set(targets)
    settings = "".join(
        (CHECKOUT / "config" / f"{e}.py").read_text() for e in ("settings", "environment")
    )
    read, listed = (set(re.findall(r"HEADTABLE_\w+", each)) for each in (settings, manual))
    # `serve` sets these two for its own processes.
    assert listed == read - {"HEADTABLE_SERVED_AT", "HEADTABLE_PORT_FOR_PHONES"}


@pytest.mark.embedded
def test_the_night_file(tmp_path):
    (tmp_path / "night.json").write_text(example("docs/rules.md", "json"))
    replayed = headtable("replay", tmp_path / "night.json", env=plain_environment(tmp_path))
    assert json.loads(replayed.stdout)["rounds"][0]["tables"][0]["score"] == [5, 2]


@pytest.mark.embedded
def test_the_night_through_the_api(start_site):
    if not (os.environ.get("CI") or (shutil.which("curl") and shutil.which("jq"))):
        pytest.skip("Install curl and jq.")
    site = start_site("--no-sample")
    script = example("docs/api.md", "sh").replace("http://127.0.0.1:8000", site.url)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = site.env | {"PATH": path, "no_proxy": "*"}
    ran = subprocess.run(
        ["bash", "-ec", script], env=env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (ran.returncode, '"about:blank"' in ran.stdout) == (0, False), ran.stdout + ran.stderr
    assert '"status":"finished"' in ran.stdout


def test_the_python_example():
    script = example("docs/python.md", "python")
    ran = subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True)
    assert ran.stdout == b"(2, 21) True 1\n", ran.stderr
