"""Require the key of each night's list of seats to be unique."""

from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    dependencies = [("nights", "0010_fill_seats_keys")]

    operations = [
        migrations.AlterField(
            model_name="night",
            name="seats_key",
            field=models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
        ),
    ]
