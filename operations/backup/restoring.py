"""Restore a backup into an empty site."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from core.pictures.storage import store_picture
from operations.backup import FORMER_KEYS
from operations.backup.archive import KEYS, Archive, BadArchive, open_archive
from operations.backup.rows import Table, load, tables_at

SIGNS_OF_LIFE = ("accounts_user", "venues_venue")


def restore(path: Path, progress: Callable[[str], None]) -> None:
    """Restore the archive into this empty site, and migrate it to the current version.

    Every refusal comes before anything is written. The rows arrive in one transaction.
    """
    archive, loader = open_archive(path), MigrationLoader(None)
    with archive.zip:
        if set(archive.migrations) - loader.graph.nodes.keys():
            raise BadArchive("It was made by a newer Head Table. Upgrade this one first.")
        tables = tables_at(loader, archive.migrations)
        if not tables or {*tables, KEYS} - set(archive.parts):
            raise BadArchive("It is damaged: some of its parts are missing.")
        _check_empty()
        progress("Making the tables")
        _make_tables(archive)
        for name in archive.parts:
            if name.startswith("uploads/"):
                store_picture(name.removeprefix("uploads/"), archive.zip.read(name))
            elif name.startswith("locale/"):
                archive.zip.extract(name, settings.DATA_DIR)
        _keep_keys(archive)
        _load(archive, tables, progress)
    call_command("migrate", verbosity=0, skip_checks=True)


def _check_empty() -> None:
    with connection.cursor() as cursor:
        for table in set(SIGNS_OF_LIFE) & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise BadArchive(
                    "This site is not empty. Restore into a new data folder or database."
                )


def _make_tables(archive: Archive) -> None:
    """Create the tables as they were when the archive was made. The site's own may be newer."""
    executor = MigrationExecutor(connection)
    newer = executor.loader.applied_migrations.keys() - set(archive.migrations)
    for app in {app for app, _name in newer}:
        MigrationExecutor(connection).migrate([(app, None)])
    executor = MigrationExecutor(connection)
    wanted = {
        each for leaf in archive.migrations for each in executor.loader.graph.forwards_plan(leaf)
    }
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    steps = [(each, back) for each, back in plan if (each.app_label, each.name) in wanted]
    executor.migrate(list(archive.migrations), steps)


@transaction.atomic
def _load(archive: Archive, tables: dict[str, Table], progress: Callable[[str], None]) -> None:
    with connection.cursor() as cursor:
        for table in tables.values():  # A site that has been started has a row or two.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table._meta.db_table)}")
        for number, (name, table) in enumerate(tables.items(), 1):
            progress(f"Table {number} of {len(tables)}")
            load(table, archive.lines(name))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _keep_keys(archive: Archive) -> None:
    """Save the archive's secret keys as former keys.

    Sessions, unsubscribe links and encrypted secrets were made under them.
    """
    path = Path(settings.DATA_DIR, FORMER_KEYS)
    path.touch(0o600)
    path.write_bytes(archive.zip.read(KEYS))
