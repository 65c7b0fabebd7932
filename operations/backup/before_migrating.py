"""Copy the embedded site's database before an upgrade, as it has no operator to back it up."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

COPIES_KEPT = 3


def copy_database(plan: list[Any], **_: Any) -> None:
    """Copy an existing SQLite database if migrations are planned, and keep the latest copies."""
    if (
        not plan
        or connection.vendor != "sqlite"
        or not MigrationRecorder(connection).applied_migrations()
    ):
        return
    folder = Path(connection.settings_dict["NAME"]).with_name("before-upgrades")
    folder.mkdir(exist_ok=True)
    draft = folder / ".draft"
    with closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
    draft.replace(folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old in sorted(folder.glob("*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
