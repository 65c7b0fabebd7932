"""Mark the events that have had a door prize or a raffle."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0007_has_cause"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="has_draws",
            field=models.BooleanField(default=False),
        ),
    ]
