"""Create quick games and the nights that were started on the spot."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.ui.links
import games.quick.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0005_series_endings"),
        ("venues", "0002_quick_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="QuickNight",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="events.event",
                    ),
                ),
                (
                    "results_key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("token_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="QuickGame",
            fields=[
                (
                    "venue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="venues.venue",
                    ),
                ),
                ("key_digest", models.CharField(max_length=64, unique=True)),
                (
                    "expires_at",
                    models.DateTimeField(db_index=True, default=games.quick.models.new_expiry),
                ),
                (
                    "host",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
