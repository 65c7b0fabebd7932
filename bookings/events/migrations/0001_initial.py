import uuid

import django.db.models.deletion
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("venues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("title", models.CharField(max_length=120)),
                ("description", models.TextField(blank=True)),
                ("theme", models.CharField(blank=True, max_length=80)),
                ("picture", models.CharField(blank=True, max_length=40)),
                ("address", models.CharField(blank=True, max_length=200)),
                ("starts_at", models.DateTimeField()),
                ("seats", models.PositiveIntegerField()),
                ("min_age", models.PositiveIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("published", "Published")],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("is_cancelled", models.BooleanField(default=False)),
                ("cancel_note", models.CharField(blank=True, max_length=500)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public: listed for everyone"),
                            ("unlisted", "Unlisted: anyone with the link"),
                            ("invitation", "By invitation: only people whom you invite"),
                        ],
                        default="public",
                        max_length=10,
                    ),
                ),
                ("booking_opens_at", models.DateTimeField(null=True)),
                ("booking_closes_at", models.DateTimeField(null=True)),
                ("booking_closed", models.BooleanField(default=False)),
                ("booking_url", models.URLField(blank=True, max_length=500)),
                ("largest_party", models.PositiveIntegerField(default=20)),
                ("questions", models.JSONField(default=list)),
                (
                    "entry",
                    models.CharField(
                        choices=[
                            ("free", "Free"),
                            ("door", "Paid at the door"),
                            ("link", "Paid by our own link"),
                            ("card", "Paid by card when booking"),
                        ],
                        default="free",
                        max_length=10,
                    ),
                ),
                ("price", models.PositiveIntegerField(default=0)),
                ("pay_url", models.URLField(blank=True, max_length=500)),
                ("series_day", models.DateField(null=True)),
                ("edited_alone", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="venues.venue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("rule", models.CharField(max_length=200)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField(null=True)),
                ("time", models.TimeField()),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="venues.venue",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="events",
                to="events.series",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["venue", "starts_at"], name="events_even_venue_i_364d7d_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("seats__gt", 0)), name="has_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("series", "series_day"), name="one_event_per_date"
            ),
        ),
    ]
