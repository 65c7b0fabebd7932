"""Tie a win to its ticket, and keep the unpaid tickets that a closed raffle took off bills."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("draws", "0001_initial"),
        ("reservations", "0004_purchases"),
    ]

    operations = [
        migrations.AddField(
            model_name="draw",
            name="ticket",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reservations.ticket",
            ),
        ),
        migrations.AddField(
            model_name="draw",
            name="ticket_mark",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.CreateModel(
            name="Lapse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("quantity", models.PositiveIntegerField()),
                (
                    "purchase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.purchase",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
