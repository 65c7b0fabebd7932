"""Remember that the host asked for extra players to sit out, until the next round is seated."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0005_ending")]

    operations = [
        migrations.AddField("night", "full_tables_by", models.PositiveIntegerField(default=0)),
    ]
