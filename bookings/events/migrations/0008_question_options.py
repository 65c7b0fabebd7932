"""Let a question be required, offer choices, or be asked of each guest."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0007_has_cause")]

    operations = [migrations.AddField("event", "question_options", models.JSONField(default=dict))]
