"""Create lobbies, and the arrivals who type their names into them."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import core.ui.links
import games.nights.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0005_series_endings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lobby",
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
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.nights.models.new_code, max_length=8, unique=True
                    ),
                ),
                ("admits_at_once", models.BooleanField(default=False)),
                ("is_open", models.BooleanField(default=True)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("browser", models.CharField(max_length=64)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("admitted", "Admitted"),
                            ("refused", "Refused"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("ticket_key", models.CharField(blank=True, max_length=24)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "lobby",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arrivals",
                        to="lobby.lobby",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "pk"],
                "indexes": [
                    models.Index(fields=["lobby", "browser"], name="lobby_arriv_lobby_i_78f7ce_idx")
                ],
            },
        ),
    ]
