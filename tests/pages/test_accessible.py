"""Test each kind of page in a browser: axe in light and dark, and its fit when enlarged."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.axe import violations
from tests.pages.every_page import every_page
from tests.security.scene import Scene

SITE = "http://laptop.test"
TOO_WIDE = """() => document.documentElement.scrollWidth > document.documentElement.clientWidth"""
# What can be tapped, but takes no focus or shows no ring when it has it.
OUT_OF_REACH = """() => {
  const shown = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.disabled && each.tabIndex >= 0);
  return shown.filter((each) => {
    each.focus({ focusVisible: true });
    return document.activeElement !== each || getComputedStyle(each).outlineStyle === "none";
  }).map((each) => each.outerHTML.slice(0, 100));
}"""
# A column that is squeezed breaks even short words across lines.
BROKEN_WORDS = """() => {
  const [texts, range, broken] = [document.createTreeWalker(document.body, 4), new Range(), []];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const word of text.data.matchAll(/(?<!\\S)[\\p{L}\\d]{2,8}(?!\\S)/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((each) => each.top));
      if (lines.size > 1) broken.push(word[0]);
    }
  }
  return broken.length ? [`Broken words: ${broken.slice(0, 5)}`] : [];
}"""


@pytest.fixture
def pages(clock, cast, online):
    """Render every page.

    Every name starts with one word, so that the draw cannot decide what fits.
    """
    return every_page(Scene(cast, lambda plain: f"Marion {plain}"))


@pytest.mark.embedded
def test_every_kind_of_page(pages, browser, client):
    page = browser.new_page(viewport={"width": 360, "height": 640})
    text_size = page.context.new_cdp_session(page)
    showing, faults = {}, {}

    def answer(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            file = client.get(path)
            route.fulfill(body=file.getvalue(), content_type=file["Content-Type"])
        elif route.request.is_navigation_request():
            route.fulfill(body=showing["html"], content_type="text/html; charset=utf-8")
        else:
            route.abort()

    def picture(name, **options):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name.replace('/', '-')}.png"), **options)

    page.route("**/*", answer)
    for name, (path, showing["html"]) in pages.items():
        page.emulate_media(color_scheme="light", reduced_motion="reduce")
        text_size.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(SITE + path)
        picture(f"light {name}", full_page=True)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        page.keyboard.press("Tab")
        found = violations(page) + page.evaluate(OUT_OF_REACH) + page.evaluate(BROKEN_WORDS)

        page.emulate_media(color_scheme="dark")
        found += violations(page, runOnly=["color-contrast", "link-in-text-block"])
        page.set_viewport_size({"width": 320, "height": 180})  # A laptop at 400%.
        found += ["Too wide when zoomed"] * page.evaluate(TOO_WIDE)
        page.set_viewport_size({"width": 360, "height": 1400})
        text_size.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        page.wait_for_function("matchMedia('(max-width: 12em)').matches")
        found += [f"{each}, with text at 200%" for each in page.evaluate(BROKEN_WORDS)]
        found += ["Too wide with text at 200%"] * page.evaluate(TOO_WIDE)
        picture(f"large {name}")  # A whole page's picture would reset the text's size.
        faults |= {name: found} if found else {}
    assert faults == {}
