"""Add a payment's lines, and the seats that a promo code made cheaper."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("payments", "0003_fill_promo_currency"),
        ("products", "0001_initial"),
        ("reservations", "0004_purchases"),
    ]

    operations = [
        migrations.AddField(
            model_name="payment",
            name="lines_amount",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="payment",
            name="ticket_kind",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="payments",
                to="products.ticketkind",
            ),
        ),
        migrations.AlterField(
            model_name="refund",
            name="reason",
            field=models.CharField(
                choices=[
                    ("cancelled", "The booking was cancelled"),
                    ("fewer_seats", "A seat was given up"),
                    ("fewer_items", "Part of the order was given up"),
                    ("called_off", "The night was cancelled"),
                    ("no_seat", "The payment was not needed, or came after the seats had gone"),
                    ("by_staff", "Refunded by the venue"),
                    ("in_stripe", "Refunded in Stripe’s dashboard"),
                ],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="PaymentLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Extra"), (2, "Chances"), (3, "Gift")], null=True
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("quantity", models.PositiveIntegerField()),
                ("amount", models.PositiveBigIntegerField()),
                ("discount", models.PositiveIntegerField(default=0)),
                ("used", models.PositiveBigIntegerField(default=0)),
                ("refunded", models.PositiveBigIntegerField(default=0)),
                (
                    "payment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="payments.payment",
                    ),
                ),
                (
                    "purchase",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="card_lines",
                        to="reservations.purchase",
                    ),
                ),
                (
                    "ticket",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="reservations.ticket",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PromoSeat",
            fields=[
                (
                    "ticket",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="reservations.ticket",
                    ),
                ),
                (
                    "promo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="payments.promo",
                    ),
                ),
            ],
        ),
    ]
