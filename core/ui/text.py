"""Tidy the text that people type."""

from unicodedata import normalize

# Zero-width spaces, and the marks that would flip the direction of the text around a name.
INVISIBLE = dict.fromkeys([0x200B, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
TIDIED = {**INVISIBLE, **CONTROLS}


def one_line(text: str) -> str:
    """Return the text on one line.

    Line breaks and other control characters become single spaces.
    """
    return " ".join(normalize("NFC", text).translate(TIDIED).split())
