"""Asks the site in the environment what a release recorded, as on that release's day.

python -m tests.released.reading FOLDER
"""

import json
import os
import sys
from datetime import datetime
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.test import Client

SITE = {"SECRET_KEY": "only-for-these-fixtures", "SITE_URL": "http://localhost"}


def start():
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def answers(asked):
    """Return the API's answers whole, and for a page only whether it opens."""
    client = Client(headers={"Authorization": f"Bearer {asked['token']}", "Host": "localhost"})
    client.cookies["sessionid"] = asked["session"]
    with time_machine.travel(datetime.fromisoformat(asked["at"]), tick=False):
        got = {path: client.get(path) for path in asked["answers"]}
    return {
        path: each.json() if each["Content-Type"] == "application/json" else each.status_code
        for path, each in got.items()
    }


if __name__ == "__main__":
    start()
    print(json.dumps(answers(json.loads(Path(sys.argv[1], "answers.json").read_text()))))
