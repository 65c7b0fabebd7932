import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("players", "0001_initial"),
        ("venues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Dish",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("what", models.CharField(max_length=60)),
                ("wanted", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dishes",
                        to="events.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="dishes",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("regular", "Regular: has a seat at every night"),
                            ("substitute", "Substitute: is asked when a seat is free"),
                            ("former", "No longer a member"),
                        ],
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("address", models.CharField(blank=True, max_length=200)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "feed_key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="member",
                        to="players.player",
                    ),
                ),
                (
                    "stand_in",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="member",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="venues.venue",
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "position"],
            },
        ),
        migrations.CreateModel(
            name="ClubNight",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="club_night",
                        serialize=False,
                        to="events.event",
                    ),
                ),
                ("taking_replies", models.BooleanField(default=False)),
                ("packed", models.JSONField(default=list)),
                ("asked", models.ManyToManyField(related_name="asked_to", to="clubs.member")),
                (
                    "hostess",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted",
                        to="clubs.member",
                    ),
                ),
            ],
        ),
    ]
