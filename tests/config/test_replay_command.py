import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.running_site import headtable, plain_environment

WORKED = Path(__file__).parents[1] / "games" / "rules" / "worked_nights"
CASE = json.loads((WORKED / "paper-totals.json").read_bytes())


def test_it_needs_no_database_and_makes_no_data_folder(tmp_path):
    done = headtable(
        "replay", WORKED / "paper-totals.json", env=plain_environment(tmp_path / "data")
    )
    assert (done.returncode, json.loads(done.stdout), done.stderr) == (0, CASE["expected"], "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_a_file_as_windows_saves_it(tmp_path, capsys, encoding):
    path = tmp_path / "night.json"
    path.write_text(json.dumps(CASE, indent=2), encoding, newline="\r\n")
    call_command("replay", path)
    assert json.loads(capsys.readouterr().out) == CASE["expected"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            (WORKED / "refused-tie-left-unbroken.json").read_bytes(),
            "round 1, table 2: This table is tied",
        ),
        (None, "cannot be read"),
        (b'{"format": 1,\n}', "not JSON. Line 2"),
        (b'{"about": "M\xe1ria"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_bad_file_gets_status_1_and_one_line(tmp_path, capsys, content, reason):
    path = tmp_path / "night.json"
    if content:
        path.write_bytes(content)
    with pytest.raises(SystemExit) as stopped:
        call_command("replay", path)
    out, err = capsys.readouterr()
    assert (stopped.value.code, out, err.count("\n")) == (1, "", 1)
    assert reason in err
