import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("nights", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("position", models.PositiveIntegerField()),
                ("category", models.CharField(max_length=20)),
                ("gift", models.CharField(blank=True, max_length=60)),
                ("amount", models.PositiveBigIntegerField(null=True)),
                ("currency", models.CharField(max_length=3)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("given", "Given"),
                            ("tied", "Tied"),
                            ("unclaimed", "Unclaimed"),
                            ("waiting", "Waiting"),
                        ],
                        max_length=10,
                    ),
                ),
                ("count", models.PositiveIntegerField(null=True)),
                ("given_among", models.JSONField(default=list)),
                ("by_host", models.BooleanField(default=False)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("dice", models.JSONField(default=dict)),
                ("leaders", models.ManyToManyField(related_name="+", to="nights.entrant")),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="nights.night",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.PositiveBigIntegerField(null=True)),
                ("handed_over", models.BooleanField(default=False)),
                (
                    "award",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="prizes.award",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="nights.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                fields=("night", "position"), name="one_award_per_prize"
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(fields=("award", "entrant"), name="one_share_each"),
        ),
    ]
