"""Settings, root URLs, the Celery app, the server and the `headtable` command."""

from core.former_names import importer as _former_names

_former_names.install()
