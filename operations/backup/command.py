"""The commands that back up and restore share this code."""

import sys
from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError

from operations.backup.archive import BadArchive

Step = Callable[[Path, Callable[[str], None]], None]


def run(step: Step, file: Path, failure: str) -> None:
    """Run a backup or a restore with its progress shown, and turn failures into `CommandError`."""
    try:
        step(file, _show)
    except BadArchive as error:
        raise CommandError(f"{failure} {error}") from error
    except OSError as error:
        raise CommandError(f"{failure} {error.strerror}: {file.parent}") from error
    except DatabaseError as error:
        raise CommandError(f"{failure} The database said: {str(error).splitlines()[0]}") from error


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        sys.stderr.write(f"{progress:<30}\r")
