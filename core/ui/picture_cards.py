"""Draw a picture to share: a theme's drawing, with a title and a few lines under it."""

import io
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import category, normalize

from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from PIL import Image, ImageDraw, ImageFont

from core.crypto import digest
from core.ui.decor import STATIC, deep_shade, drawing_of

FONT = STATIC / "ui/fonts/fraunces-bold.woff2"
WIDTH, HEIGHT = 1200, 630  # What chat apps and social sites show whole.
MARGIN, DRAWING_HEIGHT = 60, 330
TITLE_SIZES = (88, 76, 64, 56, 48, 42)
LINE_SIZE, LINE_HEIGHT = 40, 1.2
WHITE, GOLD = "#ffffff", "#ffe08a"
NO_SUCH_LETTER = "\uffff"


@dataclass(frozen=True, slots=True)
class PictureCard:
    """This is all that a shared picture shows."""

    title: str
    lines: tuple[str, ...]
    decor: str  # A theme, or "".
    accent: str  # The venue's, for a night with no theme.
    plain_title: str  # For a title in a script that the typeface lacks.

    @property
    def version(self) -> str:
        """Return a mark that changes with the picture, since chat apps keep one by its address."""
        return digest(repr(self))[:8]

    def response(self, seconds: int = 0) -> HttpResponse:
        """Return the picture. Only the visitor's own browser may keep it, for this long."""
        response = HttpResponse(_drawn(self), "image/jpeg")
        patch_cache_control(response, private=True, max_age=seconds)
        return response


@lru_cache(maxsize=8)
def _drawn(card: PictureCard) -> bytes:
    import resvg_py  # noqa: PLC0415 (It is large, and most processes never draw a picture.)

    color, lines = (
        deep_shade(card.decor or card.accent),
        list(filter(None, map(_in_our_type, card.lines))),
    )
    title = _in_our_type(card.title) or card.plain_title
    size, rows = _fitted(title)
    words = [
        *((row, size, WHITE) for row in rows),
        *((_cut(each), LINE_SIZE, GOLD) for each in lines),
    ]
    needed = round(sum(each * LINE_HEIGHT for _text, each, _fill in words))
    height = max(HEIGHT, DRAWING_HEIGHT + needed + MARGIN)
    picture = Image.new("RGB", (WIDTH, height), color)
    svg = str(STATIC / drawing_of(card.decor))
    drawing = resvg_py.svg_to_bytes(
        svg_path=svg, width=WIDTH, background=color, skip_system_fonts=True
    )
    picture.paste(Image.open(io.BytesIO(drawing)))
    pen, top = ImageDraw.Draw(picture), (DRAWING_HEIGHT + height - needed) / 2
    for text, each, fill in words:
        pen.text((WIDTH / 2, top), text, fill, _font(each), anchor="ma")
        top += each * LINE_HEIGHT
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=88)
    return saved.getvalue()


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


def can_be_drawn(text: str) -> bool:
    return bool(_in_our_type(text))


def _in_our_type(text: str) -> str:
    """Return a text without the symbols and accents that the typeface lacks.

    Return "" if it lacks a letter altogether.
    """
    plainer = "".join(char if _has(char) else normalize("NFD", char)[0] for char in text)
    missing = {char for char in set(plainer) if not _has(char)}
    if any(category(char).startswith("L") for char in missing):
        return ""
    return " ".join("".join(char for char in plainer if char not in missing).split())


@lru_cache(maxsize=1024)
def _has(char: str) -> bool:
    font = _font(LINE_SIZE)
    return char.isspace() or bytes(font.getmask(char)) != bytes(font.getmask(NO_SUCH_LETTER))


def _fitted(title: str) -> tuple[int, list[str]]:
    """Return the largest size at which a title fits one row or two, and those rows."""
    words = title.split()
    halves = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    two_rows = min(halves, key=lambda rows: max(map(len, rows)), default=[title])
    for size in TITLE_SIZES:
        for rows in ([title], two_rows) if size <= TITLE_SIZES[2] else ([title],):
            if max(map(_font(size).getlength, rows)) <= WIDTH - 2 * MARGIN:
                return size, rows
    return size, [_cut(row, size) for row in two_rows]


def _cut(text: str, size: int = LINE_SIZE) -> str:
    """Return as much of a text as fits one row."""
    font = _font(size)
    while font.getlength(text) > WIDTH - 2 * MARGIN:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text
