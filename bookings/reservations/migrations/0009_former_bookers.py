import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
        ("reservations", "0008_spent_chances"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerBooker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
