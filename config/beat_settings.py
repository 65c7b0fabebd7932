"""These are the settings of `celery -A config beat`, which loads only the outbox.

Beat sends tasks by name and records its heartbeat. The other apps would double its memory.
"""

from config.settings import *  # noqa: F403

INSTALLED_APPS = ["core.outbox"]
