"""This package covers what comes after the night: leagues, seasons, history and reports."""

from core.former_names import importer as _former_names

_former_names.install()
