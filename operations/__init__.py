"""What the site's operator runs: backups, translation, status, logs and the sample venue."""

from core.former_names import importer as _former_names

_former_names.install()
