"""This package holds what every other package shares."""

from core.former_names import importer as _former_names

_former_names.install()
