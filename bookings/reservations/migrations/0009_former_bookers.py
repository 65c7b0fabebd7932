import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
        ("reservations", "0008_spent_chances"),
    ]

    operations = [
        migrations.AddField(
            model_name="taking",
            name="follows_gift",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="taking",
            name="original",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reservations.taking",
            ),
        ),
        migrations.CreateModel(
            name="FormerBooker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gifts_id", models.UUIDField(default=uuid.uuid4)),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_bookers",
                        to="reservations.booking",
                    ),
                ),
                (
                    "last_taking",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.taking",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handed_on",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
