"""Provide fixtures for tests that drive Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "service_workers": "block",
}
# Chromium resolves one made-up name to loopback and no other, so a test can reach nothing else.
FLAGS = [
    "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]
expect.set_options(timeout=30_000)


def launch(playwright, *more_flags):
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *more_flags])


@pytest.fixture
def browser():
    # Playwright runs an event loop in this thread for as long as it is open, and Django refuses
    # to query beside one. So it is opened for each test, not for the session.
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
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
    """Provide a function that opens a phone.

    Each phone has a browser context of its own. A script error on any of them fails the test.
    """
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
