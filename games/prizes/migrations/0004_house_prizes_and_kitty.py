import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("prizes", "0003_handed_over_as_payouts"),
        ("venues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="lacks_players",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="award",
            name="order",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="payout",
            name="of",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="payout",
            name="place",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="payout",
            name="title",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="award",
            name="status",
            field=models.CharField(
                choices=[
                    ("given", "Given"),
                    ("tied", "Tied"),
                    ("unclaimed", "Unclaimed"),
                    ("waiting", "Waiting"),
                    ("left_out", "Left Out"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="KittyEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("amount", models.BigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                ("reason", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="prizes.kittyentry",
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kitty_entries",
                        to="venues.venue",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
