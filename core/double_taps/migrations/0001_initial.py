from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("page", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("form", models.CharField(max_length=64)),
                ("answer", models.TextField(blank=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
