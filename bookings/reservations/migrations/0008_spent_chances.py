from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0007_calendar_steps"),
    ]

    operations = [
        migrations.AddField(
            model_name="purchase",
            name="drawn_at",
            field=models.DateTimeField(null=True),
        ),
    ]
