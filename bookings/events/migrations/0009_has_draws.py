"""Mark the events that have had a door prize or a raffle."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0008_question_options"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="has_draws",
            field=models.BooleanField(default=False),
        ),
    ]
