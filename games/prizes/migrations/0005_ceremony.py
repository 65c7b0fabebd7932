"""Add the ceremony on the big screen."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0011_unique_seats_keys"),
        ("prizes", "0004_house_prizes_and_kitty"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ceremony",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="nights.night",
                    ),
                ),
                ("screen_seen_at", models.DateTimeField()),
                ("is_running", models.BooleanField(default=False)),
                ("step", models.PositiveIntegerField(default=0)),
                ("stepped_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
