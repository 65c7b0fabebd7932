import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0004_saved_rules_currency"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ending",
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
                ("bell_at", models.DateTimeField(null=True)),
                ("next_round_at", models.DateTimeField(null=True)),
                ("break_until", models.DateTimeField(null=True)),
                ("booking_was_closed", models.BooleanField(default=False)),
                ("checked_in", models.JSONField(default=list)),
                ("booked", models.JSONField(default=list)),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="nights.round",
                    ),
                ),
            ],
        ),
    ]
