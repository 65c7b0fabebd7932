"""Hold a page open as a browser does, and send its form with all the fields that it shows."""

import re
from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags

from tests.cast import ASKED


def words(html):
    return re.sub(r"\s+", " ", unescape(strip_tags(html)))


class OpenPage(HTMLParser):
    def __init__(self, person, path):
        super().__init__()
        self.person, self.path = person, path
        self._show(person.sees(path))

    def send(self, fields=None, **more):
        """Change some fields, press a button, and return the words of the page that follows."""
        return self._show(self.person.sends(self.path, self.fields | (fields or {}) | more))

    def confirm(self):
        return self.send(confirmed=ASKED.search(self.html)[1])

    def _show(self, html):
        self.html, self.fields, self._open = html, {}, None
        self.feed(html[html.index("<main") : html.index("</main>")])
        self.fields.pop("csrfmiddlewaretoken", None)
        return words(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        kind, name = attrs.get("type"), attrs.get("name")
        if tag in ("select", "textarea"):
            self._open, self.fields[name] = (tag, name), ""
        elif tag == "option" and "selected" in attrs:
            self.fields[self._open[1]] = attrs["value"]
        elif kind in ("radio", "checkbox"):
            self.fields |= {name: attrs.get("value", "on")} if "checked" in attrs else {}
        elif tag == "input" and name and kind != "file":
            self.fields[name] = attrs.get("value", "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] += data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
