"""Finds every text that is marked for translation, with Babel's extractor.

Scripts have no texts of their own: each gets its words from its page.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).parents[2]
PACKAGES = ("core", "bookings", "games", "league", "operations", "config")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
    "gettext_noop": None,
}

Text = str | tuple[str, str]  # Or a singular and its plural.


def sources(*endings: str) -> list[Path]:
    """List the project's files that have one of these endings."""
    every = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return sorted(path for path in every if path.suffix in endings)


def extract_catalog() -> Catalog:
    """Return the site's texts, each with its context and the files that it is in."""
    catalog = Catalog()
    for path in sources(".py", ".html", ".txt"):
        source = path.read_text("utf-8")
        code = source if path.suffix == ".py" else _as_python(source)
        for _line, text, _comments, context in extract("python", BytesIO(code.encode()), KEYWORDS):
            catalog.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return catalog


def texts() -> Iterator[tuple[Text, str]]:
    """Yield each text with each file that it is in."""
    for each in extract_catalog():
        text = each.id if isinstance(each.id, str) else (each.id[0], each.id[1])
        yield from ((text, file) for file, _line in each.locations)


def _as_python(template: str) -> str:
    """Turn a template's tags into gettext calls, without the indentation that Python would read."""
    return "\n".join(line.lstrip() for line in templatize(template).splitlines())
