"""Put the same hostile text in every field, and look for it in everything the site puts out."""

import csv
import io
import json
from html.parser import HTMLParser

import openpyxl
import pytest
import vobject

from core.live.hub import hub
from core.outbox.models import Job
from core.outbox.runner import run_due
from tests.security.scene import Scene, routes, undone_afterwards

# It leaves an attribute, a script or a text area, starts a formula, and holds separators.
HOSTILE = "=\"'><evil evil=1>;,\\</script></textarea><evil>{{7*7}}%s"
MANY_LINES = "\r\nEvil: 1\r\nEND:VEVENT\n\nevent: evil\n[a](javascript:evil)"


class Markup(HTMLParser):
    """Collect whatever in a page would run, and whatever markup the hostile text has made."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        runs = any(name.startswith("on") or "evil" in name for name in named)
        is_inline = tag == "script" and "src" not in named and "json" not in named.get("type", "")
        if tag == "evil" or runs or is_inline or named.get("href", "").startswith("javascript"):
            self.found.append(self.get_starttag_text())


@pytest.fixture
def scene(cast, online):
    scene = Scene(cast, lambda plain: f"{HOSTILE} {plain}"[-60:] if plain else HOSTILE)
    path = f"events/{scene.coming.pk}/"
    scene.send("PATCH", path, description=HOSTILE + MANY_LINES, title=HOSTILE + MANY_LINES)
    scene.send("POST", f"{path}messages/", subject=HOSTILE + MANY_LINES, body=HOSTILE + MANY_LINES)
    scene.send("POST", "venues/tap-room/staff/", email="new@example.com", role="host")
    run_due()
    return scene


def test_in_pages(scene, cast):
    shown = set()
    assert all(each.browser for each in (cast.owner, scene.player))  # Signed in for good.
    for route, _methods in routes():
        for person in (cast.owner, scene.player) if not route.startswith("/api/") else ():
            with undone_afterwards():
                scene.set_venue_for(route)
                response = scene.ask(person, "GET", route)
            if response.status_code == 200 and "html" in response["Content-Type"]:
                assert Markup(response.text).found == [], route
                policy = response["Content-Security-Policy"]
                assert "default-src 'self'" in policy, route
                assert "unsafe" not in policy, route
                shown |= {route} if "&lt;evil" in response.text else set()
    assert len(shown) > 70


def test_in_mail(scene, mailoutbox):
    assert not Job.objects.exclude(last_error="").values_list("name", "last_error").first()
    assert len({each.subject for each in mailoutbox}) > 3
    for mail in mailoutbox:
        assert Markup(mail.alternatives[0].content).found == [], mail.subject
        assert b"\nEvil:" not in mail.message().as_bytes().split(b"\n\n")[0]


def test_in_calendars(scene, cast):
    for route in (each for each, _methods in routes() if each.endswith(".ics")):
        scene.set_venue_for(route)
        calendar = vobject.readOne(scene.ask(cast.owner, "GET", route).text)
        assert len(calendar.vevent_list) in (1, 4), route
        for entry in calendar.vevent_list:
            assert ("evil" not in entry.contents, "<evil>" in entry.summary.value) == (True, True)


def test_in_exports(scene, cast):
    for route in (each for each, _methods in routes() if each.endswith(".<kind>")):
        as_csv = scene.ask(cast.owner, "GET", route).content.decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(as_csv)) for cell in row]
        assert any("<evil>" in each for each in cells), route
        assert not any(each.startswith("=") for each in cells), route
        workbook = scene.ask(cast.owner, "GET", route, kind="xlsx").content
        rows = openpyxl.load_workbook(io.BytesIO(workbook)).active.rows
        assert {cell.data_type for row in rows for cell in row if "evil" in str(cell.value)} == {
            "s"
        }


def test_in_streams(scene):
    for message in hub.source.current(str(scene.playing.pk), ["2"]):
        event, data, *rest = message.frame.split("\n")
        assert (event, rest) == ("event: table", ["", ""])
    assert HOSTILE[:20] in json.dumps(json.loads(data.removeprefix("data: "))).replace(
        '\\"', '"'
    ).replace("\\\\", "\\")
