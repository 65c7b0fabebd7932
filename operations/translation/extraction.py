"""Finding every text that is marked for translation. Scripts get all of theirs from these."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import templatize

ROOT = Path(__file__).parents[2]
PACKAGES = ("core", "bookings", "games", "league", "operations", "config")
SINGULAR, PLURAL = {"_", "gettext", "gettext_lazy", "gettext_noop"}, {"ngettext", "ngettext_lazy"}
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
IN_A_TEMPLATE = re.compile(rf"\b(?:n?gettext|_)\(({STRING})(?:, ({STRING}))?")

Text = str | tuple[str, str]  # Or a singular and its plural.


def sources(*endings: str) -> list[Path]:
    every = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return sorted(path for path in every if path.suffix in endings)


def texts() -> Iterator[tuple[Text, str]]:
    """Each with the file that it is in."""
    for path in sources(".py", ".html", ".txt"):
        find = _in_python if path.suffix == ".py" else _in_a_template
        for text in find(path.read_text("utf-8")):
            yield text, path.relative_to(ROOT).as_posix()


def _in_python(source: str) -> Iterator[Text]:
    """By its syntax tree, since gettext's own tools miss a call inside an f-string."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(text)), *_]) if name in SINGULAR:
                yield text
            case ast.Call(
                ast.Name(name), [ast.Constant(str(one)), ast.Constant(str(many)), *_]
            ) if name in PLURAL:
                yield one, many


def _in_a_template(source: str) -> Iterator[Text]:
    for one, many in IN_A_TEMPLATE.findall(templatize(source)):
        yield (ast.literal_eval(one), ast.literal_eval(many)) if many else ast.literal_eval(one)
