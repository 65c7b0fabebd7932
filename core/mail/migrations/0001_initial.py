from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="MailServer",
            fields=[
                ("id", models.PositiveIntegerField(default=1, primary_key=True, serialize=False)),
                ("host", models.CharField(max_length=253)),
                ("port", models.PositiveIntegerField()),
                (
                    "security",
                    models.CharField(
                        choices=[
                            ("starttls", "STARTTLS, usually on port 587"),
                            ("tls", "SSL/TLS, usually on port 465"),
                            ("none", "None, for a server on this network"),
                        ],
                        max_length=10,
                    ),
                ),
                ("username", models.CharField(blank=True, max_length=254)),
                ("sealed_password", models.TextField(blank=True)),
                ("sender", models.EmailField(max_length=254)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_mail_server")
                ],
            },
        ),
    ]
