"""Add followers, invitations to new dates, and standing seats."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0010_themes_and_short_codes"),
        ("players", "0001_initial"),
        ("reservations", "0006_shown_tickets"),
        ("venues", "0004_public_page"),
    ]

    operations = [
        migrations.CreateModel(
            name="Inviting",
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
                ("is_on", models.BooleanField(default=False)),
                ("last_sent_at", models.DateTimeField(null=True)),
                ("events", models.ManyToManyField(related_name="+", to="events.event")),
            ],
        ),
        migrations.CreateModel(
            name="Follower",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(db_index=True, max_length=254)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed_at", models.DateTimeField(null=True)),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="followers",
                        to="venues.venue",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("venue", "email"), name="follows_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="StandingSeat",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("ticket", models.UUIDField()),
                ("bookings", models.ManyToManyField(related_name="+", to="reservations.booking")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standing_seats",
                        to="players.player",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standing_seats",
                        to="events.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "player"), name="one_standing_seat_each"
                    )
                ],
            },
        ),
    ]
