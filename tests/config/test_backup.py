"""With real processes. On servers, the archive goes from SQLite to PostgreSQL."""

import json
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from uuid import uuid4

import pytest

from tests.journeys.room import Room
from tests.running_site import (
    RunningSite,
    eventually,
    headtable,
    migrated_environment,
    plain_environment,
)

PICTURE = f"{'a' * 32}.png"


def parts(path):
    with zipfile.ZipFile(path) as archive:
        names = [each for each in archive.namelist() if each.startswith("tables/")]
        rows = {name: list(map(json.loads, archive.read(name).splitlines())) for name in names}
        return {
            name: sorted(each, key=lambda row: json.dumps(row, sort_keys=True))
            for name, each in rows.items()
        }


def rewritten(path, change):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(path.with_suffix(".bad"), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(name, source.read(name)))
    return path.with_suffix(".bad")


def back_up_in_mid_round(room, file):
    """Gives how many taps had been acknowledged before it began."""
    key, taps, done = room.table(2)["key"], [], Event()

    def keep_tapping():
        while not done.wait(0.02) and len(taps) < 1000:
            tap = {"id": str(uuid4()), "round": 1, "type": "tally", "score": "one", "team": 1}
            taps.append(room.site.api("POST", f"tables/{key}/entries/", tap))

    with ThreadPoolExecutor() as pool:
        tapping = pool.submit(keep_tapping)
        before = eventually(lambda: len(taps))
        assert headtable("backup", file, env=room.site.env).returncode == 0
        done.set()
        tapping.result()
    return before


def test_a_night_in_play_moves_with_every_link_working(start_site, tmp_path):
    old, file, again = start_site(embedded=True), tmp_path / "site.zip", tmp_path / "again.zip"
    room = Room(old, 8).start()
    league = room.staff("POST", f"venues/{room.slug}/leagues/", {"name": "City"})["id"]
    room.staff("POST", f"leagues/{league}/admins/", {"email": "admin@example.com"})
    stop_mail = old.mail_to("admin@example.com", "admin").split()[-1]
    (old.folder / "data" / "uploads").mkdir()
    (old.folder / "data" / "uploads" / PICTURE).write_bytes(b"picture")
    acknowledged, table = back_up_in_mid_round(room, file), room.table(2)

    new = RunningSite(tmp_path / "new", env={"SECRET_KEY": "another"})
    try:
        assert headtable("restore", file, env=new.env).stdout == "Restored.\n"
        headtable("backup", again, env=new.env)
        assert parts(again) == parts(file)
        assert "not empty" in headtable("restore", file, env=new.env).stderr
        new.start()
        for link in (*room.tickets.values(), table["url"], stop_mail, f"/pictures/{PICTURE}"):
            assert new.http.get(link.removeprefix(old.url)).status_code == 200, link
        restored = new.api("GET", f"tables/{table['key']}/")
        # The table's version and its entries are written together, so they show a torn copy.
        assert (
            acknowledged
            <= restored["score"][0]
            == restored["version"] - table["version"] + table["score"][0]
        )
        tap = {"id": str(uuid4()), "round": 1, "type": "tally", "score": "two", "team": 2}
        assert new.api("POST", f"tables/{table['key']}/entries/", tap)["score"][1] == 2
    finally:
        new.close()


@pytest.mark.embedded
def test_a_damaged_or_newer_archive_is_refused_before_anything_is_written(tmp_path):
    old, new = migrated_environment(tmp_path / "old"), plain_environment(tmp_path / "new")
    file, nowhere = tmp_path / "site.zip", plain_environment(tmp_path / "nowhere")
    assert "no site here" in headtable("backup", file, env=nowhere).stderr
    headtable("token", "ana@example.com", env=old)
    headtable("backup", file, env=old)
    (half := tmp_path / "half.zip").write_bytes(file.read_bytes()[:-200])
    cases = [
        (lambda: half, "damaged"),
        (lambda: tmp_path / "none.zip", "No such file"),
        (lambda: rewritten(file, lambda _name, part: part.replace(b"ana@", b"eve@")), "damaged"),
        (
            lambda: rewritten(
                file, lambda _name, part: part.replace(b'"format": 1', b'"format": 2')
            ),
            "newer",
        ),
        (
            lambda: rewritten(
                file, lambda _name, part: part.replace(b"0001_initial", b"0099_future")
            ),
            "newer",
        ),
    ]
    for archive, reason in cases:
        refused = headtable("restore", archive(), env=new)
        assert (refused.returncode, reason in refused.stderr, refused.stderr.count("\n")) == (
            1,
            True,
            1,
        )
    assert [each.name for each in (tmp_path / "new").iterdir()] == ["secret_key"]


@pytest.mark.embedded
def test_an_older_site_is_copied_before_it_migrates_and_its_archive_restores_into_a_newer(tmp_path):
    old, new = plain_environment(tmp_path / "old"), migrated_environment(tmp_path / "new")
    headtable("token", "ana@example.com", env=old)
    assert not (tmp_path / "old" / "before-upgrades").exists()
    headtable("migrate", "history", "zero", env=old)
    headtable("backup", tmp_path / "old.zip", env=old)
    headtable("token", "bo@example.com", env=old)
    with closing(sqlite3.connect(max((tmp_path / "old" / "before-upgrades").iterdir()))) as copy:
        assert copy.execute("SELECT email FROM accounts_user").fetchall() == [("ana@example.com",)]
        assert not copy.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'history_summary'"
        ).fetchall()

    assert headtable("restore", tmp_path / "old.zip", env=new).returncode == 0
    headtable("backup", tmp_path / "new.zip", env=new)
    before, after = parts(tmp_path / "old.zip"), parts(tmp_path / "new.zip")
    assert before.items() < after.items()


@pytest.mark.embedded
def test_a_backup_replaces_an_earlier_one_and_no_other_file(tmp_path):
    env, notes = migrated_environment(tmp_path / "data"), tmp_path / "notes.txt"
    notes.write_text("Mine")
    headtable("token", "ana@example.com", env=env)
    assert "is not a backup" in headtable("backup", str(notes), env=env).stderr
    assert notes.read_text() == "Mine"
    assert [headtable("backup", f"{notes}.zip", env=env).returncode for _ in "12"] == [0, 0]
