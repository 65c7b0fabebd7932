"""Make the venues' log able to hold a code with parameters, and entries of nights and leagues."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
        ("leagues", "0001_initial"),
        ("nights", "0002_live_state"),
    ]

    operations = [
        migrations.AlterModelTable("deed", "audit_deed"),
        migrations.RenameModel("Deed", "LogEntry"),
        migrations.AlterField("logentry", "what", models.TextField(blank=True, db_column="what")),
        migrations.RenameField("logentry", "what", "old_text"),
        migrations.AddField("logentry", "code", models.CharField(blank=True, max_length=60)),
        migrations.AddField("logentry", "params", models.JSONField(default=dict)),
        migrations.AlterField(
            "logentry",
            "venue",
            models.ForeignKey("venues.venue", models.CASCADE, null=True, related_name="deeds"),
        ),
        migrations.AddField(
            "logentry",
            "night",
            models.ForeignKey("nights.night", models.CASCADE, null=True, related_name="changes"),
        ),
        migrations.AddField(
            "logentry",
            "league",
            models.ForeignKey("leagues.league", models.CASCADE, null=True, related_name="changes"),
        ),
    ]
