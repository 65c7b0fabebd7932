import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_event_currency"),
        ("players", "0001_initial"),
        ("prizes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="earlier",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="award",
            name="lacks_a_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="award",
            name="stood_with",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="award",
            name="worth_now",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Payout",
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
                (
                    "method",
                    models.CharField(
                        choices=[("cash", "Cash"), ("check", "Check"), ("other", "Another way")],
                        default="cash",
                        max_length=5,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("position", models.PositiveIntegerField()),
                ("category", models.CharField(max_length=20)),
                ("gift", models.CharField(blank=True, max_length=60)),
                ("gifts", models.SmallIntegerField(default=0)),
                ("winners", models.PositiveIntegerField(default=1)),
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
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="events.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="payouts",
                        to="players.player",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="prizes.payout",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
    ]
