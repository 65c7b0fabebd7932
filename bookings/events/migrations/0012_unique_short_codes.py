"""Require a short code of its own for each night."""

from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    dependencies = [("events", "0011_fill_short_codes")]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="short_code",
            field=models.CharField(default=core.ui.links.new_code, max_length=8, unique=True),
        ),
    ]
