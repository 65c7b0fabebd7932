"""Use the rules editor as a browser does."""

import re

LIST = "/manage/v/tap-room/rules/"
EDITOR = f"{LIST}?from="


def as_shown(person, path):
    """Return what the browser would post if nothing were changed."""
    return fields_of(person.browser.get(path))


def fields_of(response):
    context = response.context
    forms = [context["form"], context["prize_forms"].management_form, *context["prize_forms"]]
    forms += context["roll_forms"]
    values = {field.html_name: field.value() for form in forms for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def send(cast, path, fields, **changes):
    """Post these fields, with two underscores for each hyphen in a change's name."""
    changed = {name.replace("__", "-"): value for name, value in changes.items()}
    return cast.manager.browser.post(path, fields | changed, follow=True)


def save(cast, path, **changes):
    return send(cast, path, as_shown(cast.manager, path), **changes).text


def agreeing_to(page):
    """Return the field with which the page's question is answered with a yes."""
    return {"confirmed": re.search(r'name="confirmed"\s+value="(\w+)"', page)[1]}
