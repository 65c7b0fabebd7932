import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.journeys.room import Room

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Chromium resolves one made-up name to loopback and no other, so a test can reach nothing else.
FLAGS = [
    "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]
expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    # Playwright runs an event loop in this thread for as long as it is open, and Django refuses
    # to query beside one. So it is opened for each test, not for the session.
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(
                f"Install Chromium, or name it in CHROMIUM: {error.message.splitlines()[0]}"
            )
        yield browser
        browser.close()


@pytest.fixture
def new_phone(browser):
    """Each phone has a browser context of its own. A script error on any of them fails the test."""
    errors = []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_phone(**options):
        page = browser.new_context(**{**PHONE, **options}).new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", note_blocked)
        return page

    yield open_phone
    assert errors == []


@pytest.fixture
def look(request):
    """Checks that a page fits its phone. With SCREENSHOTS set to a folder, also saves a picture."""

    def look_at(page, name):
        width = page.viewport_size["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, request.node.name, f"{name}.png"), full_page=True)

    return look_at


@pytest.fixture
def examine(look):
    """`look`, and axe must find nothing."""
    faults = {}

    def examine_page(page, name):
        look(page, name)
        for fault in (
            Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        ):
            faults[name, fault["id"]] = fault["nodes"][0]["html"][:200]

    yield examine_page
    assert faults == {}


@pytest.fixture
def room_for(shared_site, new_phone):
    return partial(Room, shared_site, new_phone=new_phone)
