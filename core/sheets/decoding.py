"""Turns the bytes of a text file into text, when nobody recorded its encoding."""

from django.utils.translation import gettext as _

from core.sheets.limits import MAX_BYTES, Unreadable

# What Excel and text editors save. A list of names is short, so each unlikely encoding that is
# left out is one wrong guess fewer.
LIKELY_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "latin-1", "mac-roman", "mac-iceland", "cp1250", "iso8859-9", "cp1254"),
    *("cp1257", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"),
]
END_OF_FILE = "\x1a"  # Old programs end a file with it, which chardet takes for binary data.


def decode(content: bytes) -> str:
    """Return the file's text, or raise `Unreadable` if it is not text."""
    import chardet  # noqa: PLC0415 (It is large, and most processes never read a file.)

    sample = content.rstrip(END_OF_FILE.encode())
    found = chardet.detect(sample, max_bytes=MAX_BYTES, include_encodings=LIKELY_ENCODINGS)
    encoding = found["encoding"]
    if encoding is None:
        raise Unreadable(not_a_sheet())
    return content.decode(encoding, "replace").replace("\ufeff", "").rstrip(END_OF_FILE + "\0")


def not_a_sheet() -> str:
    return _("This is not a spreadsheet or a list. Save it as CSV, TSV, XLSX, XLS or ODS.")
