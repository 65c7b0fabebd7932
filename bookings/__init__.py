"""Before the night: events and reservations."""

from core.former_names import importer as _former_names

_former_names.install()
