"""Give each set of saved rules the currency that its venue has now."""

from django.apps.registry import Apps
from django.db import migrations, models


def copy_currencies(apps: Apps, schema_editor: object) -> None:
    venue = apps.get_model("venues", "Venue").objects.filter(pk=models.OuterRef("venue"))
    currency = models.Subquery(venue.values("currency"))
    apps.get_model("nights", "SavedRules").objects.update(currency=currency)


class Migration(migrations.Migration):
    dependencies = [("nights", "0003_one_log")]

    operations = [
        migrations.AddField(
            "savedrules",
            "currency",
            models.CharField(default="", max_length=3),
            preserve_default=False,
        ),
        migrations.RunPython(copy_currencies, migrations.RunPython.noop),
    ]
