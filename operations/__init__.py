"""This package holds the operator's tools: backups, translation, status, logs and the sample."""

from core.former_names import importer as _former_names

_former_names.install()
