"""Give each promo code the currency that its venue has now."""

from django.apps.registry import Apps
from django.db import migrations, models


def copy_currencies(apps: Apps, schema_editor: object) -> None:
    venue = apps.get_model("venues", "Venue").objects.filter(pk=models.OuterRef("venue"))
    currency = models.Subquery(venue.values("currency"))
    apps.get_model("payments", "Promo").objects.update(currency=currency)


class Migration(migrations.Migration):
    dependencies = [("payments", "0002_promo_currency")]

    operations = [migrations.RunPython(copy_currencies, migrations.RunPython.noop)]
