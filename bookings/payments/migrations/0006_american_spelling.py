"""Spell the reasons for a refund as Americans do. What is stored does not change."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("payments", "0005_mark_venues_with_codes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="refund",
            name="reason",
            field=models.CharField(
                choices=[
                    ("cancelled", "The booking was canceled"),
                    ("fewer_seats", "A seat was given up"),
                    ("fewer_items", "Part of the order was given up"),
                    ("called_off", "The night was canceled"),
                    ("no_seat", "The payment was not needed, or came after the seats had gone"),
                    ("by_staff", "Refunded by the venue"),
                    ("in_stripe", "Refunded in Stripe’s dashboard"),
                ],
                max_length=12,
            ),
        ),
    ]
