"""Mark each venue that has a promo code."""

from django.apps.registry import Apps
from django.db import migrations


def mark_venues(apps: Apps, schema_editor: object) -> None:
    promos = apps.get_model("payments", "Promo").objects.filter(is_ended=False)
    venues = apps.get_model("venues", "Venue").objects.filter(pk__in=promos.values("venue"))
    venues.update(has_promo_codes=True)


class Migration(migrations.Migration):
    dependencies = [("payments", "0004_payment_lines"), ("venues", "0003_has_promo_codes")]

    operations = [migrations.RunPython(mark_venues, migrations.RunPython.noop)]
