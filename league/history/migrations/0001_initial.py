import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("nights", "0001_initial"),
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="profile",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recap",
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
            ],
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                ("wins", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("buncos", models.PositiveIntegerField()),
                ("minis", models.PositiveIntegerField()),
                ("wipeouts", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="nights.entrant",
                    ),
                ),
                ("day", models.DateField()),
                ("starts_at", models.DateTimeField()),
                ("place", models.PositiveIntegerField()),
                ("out_of", models.PositiveIntegerField()),
                ("has_record", models.BooleanField()),
                ("results", models.TextField(blank=True)),
                ("partners", models.JSONField()),
                ("rated_buncos", models.PositiveIntegerField()),
                ("expected_buncos", models.FloatField()),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summaries",
                        to="nights.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
