"""Get the database ready for a command that needs it."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


def ensure_migrated() -> None:
    """Make sure that the database is migrated.

    The embedded site migrates itself. On servers that is the operator's step, taken once.
    """
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        name = "DATABASE_URL" if settings.DATABASE_URL else connection.settings_dict["NAME"]
        cause = str(error).splitlines()[0]
        raise CommandError(f"The database ({name}) cannot be opened: {cause}") from error
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if settings.DATABASE_URL:
        raise CommandError("The database is not up to date. Run `headtable migrate` first.")
    call_command("migrate", verbosity=0, skip_checks=True)
