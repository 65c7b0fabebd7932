"""Let a seat be paid for elsewhere, and have the table that its list gave it."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0004_purchases"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="paid_elsewhere",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="table",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="ticket",
            name="paid_by",
            field=models.CharField(
                choices=[
                    ("door", "Door"),
                    ("card", "Card"),
                    ("gift", "Gift"),
                    ("elsewhere", "Elsewhere"),
                ],
                default="door",
                max_length=9,
            ),
        ),
    ]
