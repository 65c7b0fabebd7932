"""Test that what each release stored still opens whole, and that its API is all still there."""

import copy
import gzip
import json
import subprocess
import sys
import zipfile
from operator import itemgetter
from pathlib import Path

import pytest

from tests.released.openapi import breaks
from tests.released.reading import SITE
from tests.running_site import CHECKOUT, RunningSite, headtable, plain_environment

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/answers.json"))


@pytest.fixture(params=RELEASES, ids=lambda each: each.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text())


def lost(old, new, where=""):
    """List the places where `new` lacks something of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        parts = [(f"{where} {name}", each, new.get(name, ...)) for name, each in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = [(f"{where} {at}", each, new[at]) for at, each in enumerate(old)]
    else:
        return [] if old == new else [f"{where}: {old!r} is now {new!r}"[:300]]
    return [each for place, before, after in parts for each in lost(before, after, place)]


def rows_in(backup):
    with zipfile.ZipFile(backup) as archive:
        names = [each for each in archive.namelist() if each.startswith("tables/")]
        lines = {name: list(map(json.loads, archive.read(name).splitlines())) for name in names}
    return {
        name: sorted((dict(zip(columns, row, strict=True)) for row in rows), key=_key)
        for name, (columns, *rows) in lines.items()
    }


def _key(row):
    return str(row.get("id", next(iter(row.values()))))


def with_one_log(tables):
    """Return 0.1.0's rows as they are now kept: its three logs are one table, in this order."""
    names = ("audit_deed", "nights_change", "leagues_change")
    if f"tables/{names[-1]}.jsonl" not in tables:
        return tables
    log = []
    for name in names:
        for row in sorted(tables.pop(f"tables/{name}.jsonl"), key=itemgetter("id")):
            words = row.pop("what" if name == "audit_deed" else "text")
            number = row["id"] if name == "audit_deed" else log[-1]["id"] + 1
            log.append(row | {"id": number, "old_text": words})
    return tables | {"tables/audit_deed.jsonl": sorted(log, key=_key)}


def check_whole(release, env, tmp_path):
    """Migrate a release's data, and check that none is lost.

    A migration that reshapes a table says here what has become of its rows.
    """
    assert headtable("migrate", env=env).returncode == 0
    assert headtable("backup", tmp_path / "now.zip", env=env).returncode == 0
    assert lost(with_one_log(rows_in(release / "backup.zip")), rows_in(tmp_path / "now.zip")) == []
    command = [sys.executable, "-m", "tests.released.reading", release]
    asked = subprocess.run(command, env=env, cwd=CHECKOUT, stdout=subprocess.PIPE, check=True)
    then = read(release / "answers.json")["answers"]
    assert len(then) > 100
    assert lost(then, json.loads(asked.stdout)) == []


@pytest.mark.embedded
def test_its_database_opens_whole(release, tmp_path):
    database = gzip.decompress((release / "headtable.sqlite3.gz").read_bytes())
    (tmp_path / "headtable.sqlite3").write_bytes(database)
    check_whole(release, plain_environment(tmp_path, **SITE), tmp_path)


def test_its_backup_restores_whole(release, tmp_path):
    site = RunningSite(tmp_path / "site", env=SITE | {"SECRET_KEY": "another"}, celery=False)
    try:
        assert headtable("restore", release / "backup.zip", env=site.env).stdout == "Restored.\n"
        check_whole(release, site.env, tmp_path)
    finally:
        site.close()


@pytest.mark.embedded
def test_its_night_file_scores_the_same(release, tmp_path):
    replayed = headtable("replay", release / "night.json", env=plain_environment(tmp_path))
    assert lost(read(release / "replayed.json"), json.loads(replayed.stdout)) == []


def test_nothing_in_its_api_is_broken(release, cast):
    assert (
        breaks(read(release / "openapi.json"), cast.nobody.get("schema/?format=json").json()) == []
    )


@pytest.mark.parametrize(
    ("part", "change", "fault"),
    [
        ("paths", {"/api/v1/venues/": {}}, "GET /api/v1/venues/: is gone"),
        ("Venue", {"properties": {}}, "201.slug is gone"),
        ("Venue", {"required": []}, "201.slug has changed in being required"),
        ("Venue.name", {"type": "integer"}, "201.name is of another type"),
        ("Venue.name", {"nullable": True}, "201.name has changed in being null"),
        ("VenueRequest", {"required": ["address"]}, "body.address has changed in being required"),
        ("VenueRequest.name", {"maxLength": 10}, "body.name is taken differently"),
        ("VenueRequest.accent", {"enum": ["plum"]}, "body.accent has lost a value"),
        ("VenueRequest.name", {"maxLength": 100}, None),
        ("VenueRequest", {"required": []}, None),
        ("paths", {"/api/v1/new/": {}}, None),
    ],
)
def test_what_counts_as_a_break(part, change, fault):
    new = copy.deepcopy(old := read(RELEASES[0] / "openapi.json"))
    shape, _dot, field = part.partition(".")
    target = new["paths"] if shape == "paths" else new["components"]["schemas"][shape]
    (target["properties"][field] if field else target).update(change)
    found = breaks(old, new)
    assert any(each.endswith(fault) for each in found) if fault else found == []
