"""Fill in and send a page's forms as a browser would."""

from collections import defaultdict
from functools import cached_property
from html.parser import HTMLParser


class Forms(HTMLParser):
    """Reads each form of a page into its action, its fields and its buttons.

    A form's `boxes` are the attributes of what can be typed in, and `choices` what can be picked.
    """

    def __init__(self, page):
        super().__init__()
        self.forms, self.button, self.select = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            parts = {"fields": {}, "buttons": [], "boxes": [], "choices": defaultdict(list)}
            self.forms.append({"action": None} | given | parts)
        elif tag == "button" and self.forms:
            self.button = given | {"text": ""}
            self.forms[-1]["buttons"].append(self.button)
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and self.select and "value" in given:
            self.forms[-1]["choices"][self.select].append(given["value"])
            if "selected" in given:
                self.forms[-1]["fields"][self.select] = given["value"]
        elif tag == "textarea" and "name" in given:
            self.forms[-1]["boxes"].append(given)
        elif tag == "input" and "name" in given:
            self._read_input(given)

    def _read_input(self, given):
        is_a_choice = given.get("type") in ("radio", "checkbox")
        if "checked" in given or not is_a_choice:
            self.forms[-1]["fields"][given["name"]] = given.get("value", "on" * is_a_choice) or ""
        if is_a_choice:
            self.forms[-1]["choices"][given["name"]].append(given.get("value", "on"))
        elif given.get("type") not in ("hidden", "file"):
            self.forms[-1]["boxes"].append(given)

    def handle_data(self, data):
        if self.button:
            self.button["text"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.button = None
        elif tag == "select":
            self.select = None


class Page:
    """A page is what one person has open. It stays as it was drawn, so it can go stale."""

    class Gone(AssertionError):
        """It is not there, or its link no longer opens it."""

    def __init__(self, person, path, response=None):
        response = response or person.browser.get(path, follow=True)
        if response.status_code in (404, 410):
            raise self.Gone(response.request["PATH_INFO"])
        assert response.status_code == 200, response.request["PATH_INFO"]
        self.person, self.path = person, response.request["PATH_INFO"]
        self.text = " ".join(response.text.split())

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text.partition("<main")[2]

    @cached_property
    def buttons(self):
        """Each button, after its form."""
        return [(form, each) for form in Forms(self.text).forms for each in form["buttons"]]

    def press(self, words, typed=None):
        """Press the first button that has these words, and return the page that follows."""
        return self.send(*next(each for each in self.buttons if words in each[1]["text"]), typed)

    def send(self, form, button, typed=None):
        """Send a form by one of its buttons, and return the page that follows."""
        fields = form["fields"] | (typed or {})
        fields.pop("csrfmiddlewaretoken")  # So that a second press is not taken for a double tap.
        if "name" in button:
            fields[button["name"]] = button.get("value") or ""
        action = button.get("formaction") or form["action"] or self.path
        response = self.person.browser.post(action, fields, follow=True)
        return Page(self.person, None, response)


def agree(page):
    """Say yes to whatever the page asks first, and return the page that follows."""
    for _question in range(2):
        for form, button in page.buttons:
            if button.get("name") in ("confirmed", "anyway"):
                page = page.send(form, button)
                break
    return page
