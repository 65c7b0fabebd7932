"""Settings, root URLs, the Celery app, the server and the `headtable` command."""
