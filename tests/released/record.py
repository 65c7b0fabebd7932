"""Keeps what this version stores and offers, for every later one to be tested against.

python -m tests.released.record
"""

import gzip
import io
import json
import os
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.released.reading import SITE, answers, start


def keep(folder, data):
    settings.ALLOWED_HOSTS = ["*"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    people, walk = import_module("tests.cast"), import_module("tests.security.scene")
    cast = people.Cast()
    stored = import_module("tests.released.stored")
    stored.benefit_paid_by_card(cast)
    stored.varied_night(cast)
    night, scene = stored.house_night(cast), walk.Scene(cast)
    # Downloading adds to the audit log, and the host's step has a new token each time.
    unrepeatable = ("/pictures/", "/log/", "/my-step/")
    asked = {
        "at": timezone.now().isoformat(),
        "token": people.issue_token(cast.owner.user),
        "session": cast.owner.browser.cookies["sessionid"].value,
        "answers": [
            scene.path(route)
            for route, methods in walk.routes()
            if "GET" in methods and not any(each in route for each in unrepeatable)
        ],
    }
    first = answers(asked)
    asked["answers"] = {
        path: each for path, each in first.items() if each == 200 or type(each) is dict
    }
    asked["answers"] = answers(asked)  # Opening some pages makes a row, such as a house league.

    def write(name, value):
        (folder / name).write_text(json.dumps(value, sort_keys=True) + "\n")

    write("answers.json", asked)
    write("python.json", import_module("tests.released.python_surface").surface())
    write("openapi.json", cast.nobody.get("schema/?format=json").json())
    write("night.json", cast.owner.get(f"{night.path}file/").json())
    call_command("replay", folder / "night.json", stdout=(replayed := io.StringIO()))
    write("replayed.json", json.loads(replayed.getvalue()))
    call_command("backup", folder / "backup.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(data / "copy")])
    (folder / "headtable.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))


if __name__ == "__main__":
    kept = Path(__file__).with_name(version("headtable"))
    if kept.exists():
        sys.exit(f"{kept.name} is kept already. Raise the version in pyproject.toml.")
    kept.mkdir()
    with TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        os.environ.update(SITE, HEADTABLE_DATA=data)
        start()
        keep(kept, Path(data))
