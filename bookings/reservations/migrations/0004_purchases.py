"""Add purchases, supporters, part payments and each seat's own price."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0006_price_list"),
        ("products", "0001_initial"),
        ("reservations", "0003_takings_from_tickets"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Purchase",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Extra"), (2, "Chances"), (3, "Gift")]
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("price", models.PositiveBigIntegerField()),
                ("quantity", models.PositiveIntegerField()),
                ("ran_out", models.PositiveIntegerField(default=0)),
                ("chances", models.PositiveIntegerField(default=0)),
                ("at_door", models.PositiveBigIntegerField(default=0)),
                ("by_card", models.PositiveBigIntegerField(default=0)),
                ("refunded", models.PositiveBigIntegerField(default=0)),
                ("sale", models.UUIDField(db_index=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("position", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["kind", "created_at", "position"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="booking",
            name="party_has_seats",
        ),
        migrations.AddField(
            model_name="taking",
            name="by_purchase",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="taking",
            name="undoes_part_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="reservations.taking",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="answers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="ticket",
            name="discount",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ticket",
            name="kind",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="tickets",
                to="products.ticketkind",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="part_paid",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ticket",
            name="price",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="booking",
            name="status",
            field=models.CharField(
                choices=[
                    ("confirmed", "Confirmed"),
                    ("waiting", "Waiting"),
                    ("offered", "Offered"),
                    ("held", "Held"),
                    ("cancelled", "Cancelled"),
                    ("expired", "Expired"),
                    ("supporter", "No seat"),
                ],
                default="confirmed",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="taking",
            name="kind",
            field=models.CharField(
                choices=[
                    ("taken", "Taken"),
                    ("given_back", "Given Back"),
                    ("moved", "Moved"),
                    ("undone", "Undone"),
                ],
                default="taken",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("seats__gt", 0), models.Q(("status", "supporter"), _negated=True)),
                    models.Q(("seats", 0), ("status", "supporter")),
                    _connector="OR",
                ),
                name="party_has_seats",
            ),
        ),
        migrations.AddField(
            model_name="purchase",
            name="booking",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="purchases",
                to="reservations.booking",
            ),
        ),
        migrations.AddField(
            model_name="purchase",
            name="by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="purchase",
            name="extra",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="purchases",
                to="products.extra",
            ),
        ),
        migrations.AddField(
            model_name="purchase",
            name="raffle",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="purchases",
                to="products.raffle",
            ),
        ),
    ]
