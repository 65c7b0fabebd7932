"""Move the nights' and the leagues' own logs into the one log. Each row keeps its text."""

from django.apps.registry import Apps
from django.db import migrations


def move_rows(apps: Apps, schema_editor: object) -> None:
    entry = apps.get_model("audit", "LogEntry")
    for app, owner in (("nights", "night_id"), ("leagues", "league_id")):
        rows = apps.get_model(app, "Change").objects.order_by("pk")
        entry.objects.bulk_create(
            (
                entry(old_text=row.text, by_id=row.by_id, at=row.at, **{owner: getattr(row, owner)})
                for row in rows.iterator()
            ),
            batch_size=1000,
        )


class Migration(migrations.Migration):
    dependencies = [("audit", "0002_log_entry")]

    operations = [migrations.RunPython(move_rows, migrations.RunPython.noop)]
