"""Remember where imported seats came from, and the choices that staff made."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0009_has_draws"),
        ("reservations", "0005_paid_elsewhere_and_tables"),
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportChoices",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sheet", models.CharField(max_length=24)),
                ("headings", models.JSONField()),
                ("has_headings", models.BooleanField()),
                ("columns", models.JSONField()),
                ("taken", models.JSONField()),
                ("cells", models.JSONField()),
                ("repeats_are_seats", models.BooleanField(null=True)),
                ("everyone_has_paid", models.BooleanField(null=True)),
                ("mail", models.BooleanField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="import_choices",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Origin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ticket", models.UUIDField()),
                ("former_key", models.CharField(max_length=24)),
                ("order", models.CharField(max_length=24)),
                ("name", models.CharField(max_length=24)),
                ("plain_name", models.CharField(max_length=24)),
                ("email", models.CharField(max_length=24)),
                ("guests", models.JSONField(default=list)),
                ("details", models.JSONField(default=dict)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.booking",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="origins",
                        to="events.event",
                    ),
                ),
            ],
        ),
    ]
