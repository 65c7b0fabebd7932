"""Keep the seats that staff chose apart from those that were added for walk-ins."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0002_event_currency")]

    operations = [
        migrations.AddField("event", "planned_seats", models.PositiveIntegerField(null=True)),
    ]
