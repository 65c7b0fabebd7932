"""Mark the tickets that went to a phone which staff took for a returning player's."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0001_initial"),
        ("reservations", "0003_takings_from_tickets"),
    ]

    operations = [
        migrations.CreateModel(
            name="MatchedTicket",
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
            ],
        ),
    ]
