"""Handle everything before the night: events, bookings, payments, guest lists and clubs."""

from core.former_names import importer as _former_names

_former_names.install()
