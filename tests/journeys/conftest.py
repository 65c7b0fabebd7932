import os
from functools import partial
from pathlib import Path

import pytest

from tests.axe import violations
from tests.journeys.room import Room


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
        if found := violations(page):
            faults[name] = found

    yield examine_page
    assert faults == {}


@pytest.fixture
def room_for(shared_site, new_phone):
    return partial(Room, shared_site, new_phone=new_phone)
