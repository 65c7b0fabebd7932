"""Let a page show content from a package above its own, through named slots.

A page says `{% slot "ticket_seat" %}`. An app fills it by having the template
`<its label>/slots/ticket_seat.html`, so the page never has to know which app that is.
"""

from contextlib import suppress
from functools import cache

from django.apps import apps
from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString, mark_safe


def slot(context: Context, name: str, /, **values: object) -> SafeString:
    """Render each template that fills the slot, with the page's context and these values."""
    assert context.template
    with context.push(values):
        fillers = _fillers(context.template.engine, name)
        return mark_safe("".join(each.render(context) for each in fillers))


@cache
def _fillers(engine: Engine, name: str) -> list[Template]:
    """Return the templates that fill a slot, from the lowest package to the highest."""
    found = []
    for app in reversed(list(apps.get_app_configs())):
        with suppress(TemplateDoesNotExist):
            found.append(engine.get_template(f"{app.label}/slots/{name}.html"))
    return found
