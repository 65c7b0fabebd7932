"""Mark the events that have a cause or sponsors."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0006_price_list"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="has_cause",
            field=models.BooleanField(default=False),
        ),
    ]
