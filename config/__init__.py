"""This package holds the settings, root URLs, Celery app, server and `headtable` command."""

from core.former_names import importer as _former_names

_former_names.install()
