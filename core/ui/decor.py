"""Name the themes that a night can be dressed in, and find each one's drawing and color."""

import re
from functools import cache
from pathlib import Path

from django.db import models
from django.utils.translation import gettext_lazy as _

STATIC = Path(__file__).with_name("static")
PLAIN = "dice"  # The drawing for a night with no theme. It stands on the venue's own color.


class Decor(models.TextChoices):
    """Each has a drawing in `static/ui/decor/`, and two shades in `tokens.css`."""

    FIESTA = "fiesta", _("Fiesta")
    LUAU = "luau", _("Luau")
    HALLOWEEN = "halloween", _("Halloween")
    HOLIDAYS = "holidays", _("Holidays")
    PINK_RIBBON = "pink_ribbon", _("Pink ribbon")
    VALENTINE = "valentine", _("Valentine")
    SHAMROCK = "shamrock", _("St. Patrick’s Day")
    MARDI_GRAS = "mardi_gras", _("Mardi Gras")
    STARS = "stars", _("Stars and stripes")
    HARVEST = "harvest", _("Fall harvest")
    PAJAMAS = "pajamas", _("Pajama party")
    DISCO = "disco", _("Disco")


def drawing_of(decor: str) -> str:
    """Return the name of the static file that has a theme's drawing. It has no background."""
    return f"ui/decor/{decor or PLAIN}.svg"


@cache
def deep_shade(name: str) -> str:
    """Return the deep color of a theme or of a venue's accent, as the pages have it."""
    found = re.search(rf'="{name}"\][^}}]*--deep: (#\w+)', (STATIC / "ui/tokens.css").read_text())
    assert found
    return found[1]
