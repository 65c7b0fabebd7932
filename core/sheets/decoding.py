"""The text in a file whose encoding nobody recorded."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from core.sheets.limits import Unreadable

MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
# What Excel saves on Western Windows, on a Mac and on Central European Windows. A list of names
# is too short for statistics to tell these apart, so the first that spells sane words wins.
LATIN = ["cp1252", "mac_roman", "cp1250"]
OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
ACCENTED = re.compile(r"[^\x00-\x7f]")
NO_LATIN_WORD = re.compile(r"[^\x00-\x7f]{4}")
BETWEEN_LETTERS = "’‘´–—\xa0\xad"
BESIDE_A_LETTER = BETWEEN_LETTERS + "“”„«»…°ºª®™¿¡€"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
SAMPLE = 100_000


def decode(content: bytes) -> str:
    text = _text(content).replace("\ufeff", "").rstrip("\x00\x1a")
    if len(CONTROL.findall(text[:SAMPLE])) > len(text[:SAMPLE]) // 100:
        raise Unreadable(not_a_sheet())
    return text


def not_a_sheet() -> str:
    return _("This is not a spreadsheet or a list. Save it as CSV, TSV, XLSX, XLS or ODS.")


def _text(content: bytes) -> str:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    start = content[:200]
    for half, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if half.count(0) > len(half) / 2:
            return content.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return content.decode()
    latin = min((content.decode(encoding, "replace") for encoding in LATIN), key=_oddness)
    if NO_LATIN_WORD.search(latin[:SAMPLE]):
        return str(from_bytes(content, cp_isolation=OTHER_SCRIPTS).best() or latin)
    return latin


def _oddness(text: str) -> float:
    """How often a wrong encoding shows: a symbol inside a word, or a capital after a small one."""
    text, odd = f" {text[:SAMPLE]} ", 0.0
    for found in ACCENTED.finditer(text):
        before, char, after = text[found.start() - 1], found[0], text[found.end()]
        if char == "\ufffd":
            odd += 1
        elif char.isalpha():
            odd += (char.isupper() and before.islower()) + (char in "ƒˆˇªºµπΩﬁﬂ")
            odd += char.islower() and before.isupper() and after.isupper()
        elif before.isalpha() and after.isalpha():
            odd += char not in BETWEEN_LETTERS or (after.islower() and char != "’") / 2
        elif before.isalpha() or after.isalpha():
            odd += char not in BESIDE_A_LETTER or (char == "‘" and before.isalpha())
    return odd
