"""Make a backup while the site is in use."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from operations.backup.archive import KEYS, PART, BadArchive, Writer, is_a_backup
from operations.backup.rows import dump, tables_at


def back_up(path: Path, progress: Callable[[str], None]) -> None:
    """Write a backup to this path.

    An earlier backup of that name is replaced only once the new one is whole.
    """
    if path.is_file() and path.stat().st_size and not is_a_backup(path):
        raise BadArchive(f"{path} exists, and is not a backup. Choose another name.")
    # Only its owner can read a file that `mkstemp` makes.
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(handle, "wb") as draft:  # Windows cannot rename a file that is open.
            writer = Writer(Path(name))
            with writer.zip:
                _write(writer, progress)
            os.fsync(draft)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _write(writer: Writer, progress: Callable[[str], None]) -> None:
    with _snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(each for each in loader.applied_migrations if each in loader.graph.nodes)
        if not applied:
            raise BadArchive("There is no site here. Check HEADTABLE_DATA and DATABASE_URL.")
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BadArchive(
                "This database belongs to a newer Head Table. Back it up with that one."
            )
        tables = tables_at(loader, applied)
        for number, (name, table) in enumerate(tables.items(), 1):
            progress(f"Table {number} of {len(tables)}")
            writer.add(name, dump(table))
    # A picture is stored before any row names it, and is never deleted, so none can be missed.
    for picture in sorted(Path(settings.DATA_DIR, "uploads").glob("[!.]*")):
        writer.add(f"uploads/{picture.name}", [picture.read_bytes()])
    for file in sorted(Path(settings.DATA_DIR).glob("locale/*/LC_MESSAGES/*")):
        if PART.fullmatch(name := file.relative_to(settings.DATA_DIR).as_posix()):
            writer.add(name, [file.read_bytes()])
    writer.add(KEYS, ["\n".join([settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]).encode()])
    writer.finish(applied, timezone.now().isoformat())


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, without holding up any writer."""
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]
