"""Let a venue say whether it has any promo code."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("venues", "0002_quick_games")]

    operations = [
        migrations.AddField("venue", "has_promo_codes", models.BooleanField(default=False))
    ]
