"""Take the seats that each event has now as those that were planned."""

from django.apps.registry import Apps
from django.db import migrations, models


def copy_seats(apps: Apps, schema_editor: object) -> None:
    apps.get_model("events", "Event").objects.update(planned_seats=models.F("seats"))


class Migration(migrations.Migration):
    dependencies = [("events", "0003_event_planned_seats")]

    operations = [migrations.RunPython(copy_seats, migrations.RunPython.noop)]
