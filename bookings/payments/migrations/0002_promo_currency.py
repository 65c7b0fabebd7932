"""Add the currency of a promo code's amount."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("payments", "0001_initial")]

    operations = [
        migrations.AddField(
            "promo",
            "currency",
            models.CharField(default="", max_length=3),
            preserve_default=False,
        ),
    ]
