"""Mark the venues that are quick games."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("venues", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="venue",
            name="is_quick",
            field=models.BooleanField(default=False),
        ),
    ]
