"""Let a ticket's holder agree to be named on the night's page."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0005_paid_elsewhere_and_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="is_shown",
            field=models.BooleanField(default=False),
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
                    ("cancelled", "Canceled"),
                    ("expired", "Expired"),
                    ("supporter", "No seat"),
                ],
                default="confirmed",
                max_length=10,
            ),
        ),
    ]
