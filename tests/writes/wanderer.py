"""Follow a site's links and press its buttons at random, as someone who is lost would."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from tests.games.pages import Page, agree

LINK = re.compile(r'<a [^>]*href="([^"#]+)')
NAMES = ("Ana", "Bo", "Cy", "Di", "Zoë O’Neil")


class Wanderer:
    """She keeps every page that she has opened, so she may press a button on a stale one."""

    def __init__(self, person, rng, *, within):
        self.person, self.rng, self.pressed, self.within = person, rng, Counter(), within
        self.paths, self.tabs = defaultdict(list), defaultdict(dict)

    def explore(self, path):
        """Open a page, and one of each kind that it leads to."""
        seen = set()
        self._note(path)
        while kinds := [each for each in self.paths if each not in seen]:
            seen.add(kinds[0])
            self.open(self.rng.choice(self.paths[kinds[0]]))

    def open(self, path):
        """Return the page, or None if it has gone or is a download."""
        response = self.person.browser.get(path, follow=True)
        is_a_page = response.status_code == 200 and "html" in response["Content-Type"]
        return self.read(Page(self.person, path, response)) if is_a_page else None

    def read(self, page):
        """Note a page's links and its buttons."""
        for link in LINK.findall(page.text):
            self._note(urljoin(page.path, unescape(link)))
        for form, button in page.buttons:
            if kind := self._kind_of(page, form, button):
                self.tabs[kind][page.path] = page
        return page

    def choose(self, packages):
        """Return the kind of a button, its page, its form and itself. She leans to rare ones.

        It is for a view in one of these packages, if she has seen any.
        """
        while True:
            kinds = [each for each in self.tabs if each[0].startswith(packages)] or list(self.tabs)
            (kind,) = self.rng.choices(kinds, [(1 + self.pressed[each]) ** -2 for each in kinds])
            page = self.rng.choice(list(self.tabs[kind].values()))
            path = page.path
            if self.rng.random() < 0.7:
                page = self.open(path)
            buttons = [e for e in (page.buttons if page else []) if self._kind_of(page, *e) == kind]
            if buttons:
                self.pressed[kind] += 1
                return kind, page, *self.rng.choice(buttons)
            del self.tabs[kind][path]
            if not self.tabs[kind]:
                del self.tabs[kind]

    def fill_in(self, form):
        """Return something for most empty boxes, and now and then another choice."""
        typed = {
            name: self.rng.choice(values)
            for name, values in form["choices"].items()
            if self.rng.random() < (0.2 if form["fields"].get(name) else 0.7)
        }
        for box in form["boxes"]:
            chance = 0.2 if box.get("value") else 0.8 + ("required" in box)
            if self.rng.random() < chance and (value := self._something_for(box)):
                typed[box["name"]] = value
        return typed

    def send(self, page, form, button, typed):
        """Send a form, and agree to what it asks. What it was about may have gone by now."""
        with suppress(Page.Gone):
            self.read(agree(page.send(form, button, typed)))

    def _something_for(self, box):
        if box.get("type") == "number" or box.get("inputmode") in ("decimal", "numeric"):
            return str(self.rng.randint(1, 4))
        return self.rng.choice(NAMES) if box.get("type", "text") == "text" else None

    def _note(self, address):
        path = urlsplit(address).path
        if self.within.match(path) and path not in (known := self.paths[resolve(path).view_name]):
            known.append(path)

    def _kind_of(self, page, form, button):
        """Return a button's view and name, or None if it posts nothing that she may try."""
        path = urlsplit(button.get("formaction") or form["action"] or page.path).path
        if form.get("method") != "post" or button.get("type") == "button" or "form" in button:
            return None
        if not self.within.match(path) or "disabled" in button:
            return None
        name, view = button.get("name", ""), resolve(path)
        step = button.get("value") if name == "step" else re.sub(r"-[\w-]{8,}", "", name)
        return view.func.__module__, view.view_name, step
