import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("reservations", "0001_initial"),
        ("venues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("sealed_key", models.TextField()),
                ("sealed_webhook_secret", models.TextField(blank=True)),
                ("is_test", models.BooleanField()),
                ("refund_hours", models.PositiveIntegerField(default=24, null=True)),
                ("for_door_nights", models.BooleanField(default=True)),
                ("trouble", models.CharField(blank=True, max_length=400)),
                ("heard_at", models.DateTimeField(null=True)),
                ("refunds_read_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "venue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stripe",
                        to="venues.venue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Promo",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("code", models.CharField(max_length=30)),
                ("percent_off", models.PositiveIntegerField(default=0)),
                ("amount_off", models.PositiveIntegerField(default=0)),
                ("most_seats", models.PositiveIntegerField(null=True)),
                ("last_day", models.DateField(null=True)),
                ("is_ended", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="promos",
                        to="venues.venue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("closing", "Closing"),
                            ("closed", "Closed"),
                            ("paid", "Paid"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("seats", models.PositiveIntegerField()),
                ("is_for_extras", models.BooleanField(default=False)),
                ("full_price", models.PositiveIntegerField()),
                ("seat_price", models.PositiveIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("refund_hours", models.PositiveIntegerField(null=True)),
                ("starts_at", models.DateTimeField()),
                ("kept", models.PositiveBigIntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("ticket_key", models.CharField(max_length=24)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "receipt_key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("served_at", models.CharField(max_length=200)),
                ("is_test", models.BooleanField()),
                ("session_id", models.CharField(blank=True, db_index=True, max_length=255)),
                ("intent_id", models.CharField(blank=True, db_index=True, max_length=255)),
                ("url", models.TextField(blank=True)),
                ("offer_ended_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paid_at", models.DateTimeField(null=True)),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="reservations.booking",
                    ),
                ),
                (
                    "tickets",
                    models.ManyToManyField(related_name="payments", to="reservations.ticket"),
                ),
                (
                    "promo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="payments",
                        to="payments.promo",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Refund",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("cancelled", "The booking was cancelled"),
                            ("fewer_seats", "A seat was given up"),
                            ("called_off", "The night was cancelled"),
                            (
                                "no_seat",
                                "The payment was not needed, or came after the seats had gone",
                            ),
                            ("by_staff", "Refunded by the venue"),
                            ("in_stripe", "Refunded in Stripe’s dashboard"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "On its way"),
                            ("sending", "On its way"),
                            ("pending", "On its way"),
                            ("succeeded", "Refunded"),
                            ("failed", "Failed"),
                            ("replaced", "Failed, and made up for since"),
                            ("by_hand", "Paid back another way"),
                        ],
                        db_index=True,
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("stripe_id", models.CharField(blank=True, max_length=255)),
                ("problem", models.CharField(blank=True, max_length=400)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "payment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="refunds",
                        to="payments.payment",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.AddConstraint(
            model_name="promo",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_ended", False)),
                fields=("venue", "code"),
                name="one_promo_a_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="promo",
            constraint=models.CheckConstraint(
                condition=models.Q(("percent_off__lte", 100)), name="at_most_all_off"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["open", "closing"])),
                fields=("booking",),
                name="one_checkout_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="refund",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="refund_has_an_amount"
            ),
        ),
        migrations.AddConstraint(
            model_name="refund",
            constraint=models.UniqueConstraint(
                condition=models.Q(("stripe_id", ""), _negated=True),
                fields=("payment", "stripe_id"),
                name="one_row_a_refund",
            ),
        ),
    ]
