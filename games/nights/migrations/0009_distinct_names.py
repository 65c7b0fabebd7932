"""Add entrants' nicknames and distinct names, and a key for each night's list of seats."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0008_holdings")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="distinct_name",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_numbered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="nickname",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="night",
            name="seats_key",
            field=models.CharField(max_length=24, null=True),
        ),
    ]
