"""Let an event have a price list."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0005_series_endings"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="chances_by_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="has_price_list",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="takes_gifts",
            field=models.BooleanField(default=False),
        ),
    ]
