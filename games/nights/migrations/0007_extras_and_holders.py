import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0006_full_tables_by"),
    ]

    operations = [
        migrations.AddField(
            model_name="card",
            name="extras",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="roundcard",
            name="extras",
            field=models.JSONField(default=dict),
        ),
        migrations.CreateModel(
            name="NamedHolder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("of", models.CharField(max_length=30)),
                ("is_last", models.BooleanField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="nights.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="named_holders",
                        to="nights.round",
                    ),
                ),
            ],
        ),
    ]
