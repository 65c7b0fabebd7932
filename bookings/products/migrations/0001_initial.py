"""Create kinds of ticket, extras and raffles."""

import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0006_price_list"),
    ]

    operations = [
        migrations.CreateModel(
            name="Raffle",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("split", models.PositiveIntegerField(null=True)),
                ("is_closed", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="raffles",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Extra",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("price", models.PositiveIntegerField()),
                ("limit", models.PositiveIntegerField(null=True)),
                ("position", models.PositiveIntegerField(default=0)),
                ("is_listed", models.BooleanField(default=True)),
                ("chances", models.PositiveIntegerField(default=0)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extras",
                        to="events.event",
                    ),
                ),
                (
                    "raffle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="extras",
                        to="products.raffle",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TicketKind",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("price", models.PositiveIntegerField()),
                ("limit", models.PositiveIntegerField(null=True)),
                ("position", models.PositiveIntegerField(default=0)),
                ("is_listed", models.BooleanField(default=True)),
                ("seats", models.PositiveIntegerField(default=1)),
                ("until", models.DateTimeField(null=True)),
                ("door_only", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ticket_kinds",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="raffle",
            constraint=models.CheckConstraint(
                condition=models.Q(("split__range", (1, 100))), name="split_is_a_percentage"
            ),
        ),
        migrations.AddConstraint(
            model_name="extra",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("chances", 0), ("raffle", None)),
                    models.Q(("chances__gt", 0), ("raffle__isnull", False)),
                    _connector="OR",
                ),
                name="chances_are_in_a_raffle",
            ),
        ),
        migrations.AddConstraint(
            model_name="ticketkind",
            constraint=models.CheckConstraint(
                condition=models.Q(("seats__gt", 0)), name="kind_has_seats"
            ),
        ),
    ]
