"""Give each night a theme, its doors and end, and a short code of its own."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0009_has_draws"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="decor",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fiesta", "Fiesta"),
                    ("luau", "Luau"),
                    ("halloween", "Halloween"),
                    ("holidays", "Holidays"),
                    ("pink_ribbon", "Pink ribbon"),
                    ("valentine", "Valentine"),
                    ("shamrock", "St. Patrick’s Day"),
                    ("mardi_gras", "Mardi Gras"),
                    ("stars", "Stars and stripes"),
                    ("harvest", "Fall harvest"),
                    ("pajamas", "Pajama party"),
                    ("disco", "Disco"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="doors_minutes",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="length_minutes",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="moved_from",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="short_code",
            field=models.CharField(max_length=8, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="shows_who_is_going",
            field=models.BooleanField(default=False),
        ),
    ]
