"""Keep the saved rules that are replaced or deleted."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("venues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EarlierRules",
            fields=[
                ("preset", models.CharField(max_length=20)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("settings", models.JSONField()),
                ("customs", models.JSONField()),
                ("prizes", models.JSONField()),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("currency", models.CharField(max_length=3)),
                ("saved_id", models.UUIDField(db_index=True)),
                ("was_deleted", models.BooleanField(default=False)),
                ("kept_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_rules",
                        to="venues.venue",
                    ),
                ),
            ],
            options={
                "ordering": ["-kept_at", "id"],
            },
        ),
    ]
