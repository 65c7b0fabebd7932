"""Limit how large a spreadsheet may be."""

from django.utils.translation import gettext as _

from core.refusal import Invalid

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 50 * MEGABYTE
MAX_ROWS = 10_000  # Rows with something in them. One more is allowed for the header.
MAX_COLUMNS = 200  # Any further ones are not read.


class Unreadable(Invalid):
    def __init__(self, reason: str) -> None:
        super().__init__("file", reason)


def too_many_rows() -> Unreadable:
    reason = _("This file has more than %(most)s rows, which is the limit.")
    return Unreadable(reason % {"most": f"{MAX_ROWS:,}"})
