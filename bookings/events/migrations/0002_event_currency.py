"""Give each event the currency that its venue has now."""

from django.apps.registry import Apps
from django.db import migrations, models


def copy_currencies(apps: Apps, schema_editor: object) -> None:
    venue = apps.get_model("venues", "Venue").objects.filter(pk=models.OuterRef("venue"))
    currency = models.Subquery(venue.values("currency"))
    apps.get_model("events", "Event").objects.update(currency=currency)


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]

    operations = [
        migrations.AddField(
            "event",
            "currency",
            models.CharField(default="", max_length=3),
            preserve_default=False,
        ),
        migrations.RunPython(copy_currencies, migrations.RunPython.noop),
    ]
