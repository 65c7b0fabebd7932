"""Add what a venue's page and big screen say about it."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("venues", "0003_has_promo_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="venue",
            name="about",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="venue",
            name="announcements",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="venue",
            name="cover",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="venue",
            name="phone",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="venue",
            name="website",
            field=models.URLField(blank=True),
        ),
    ]
