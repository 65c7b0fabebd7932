import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import core.ui.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Booking",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("seats", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("confirmed", "Confirmed"),
                            ("waiting", "Waiting"),
                            ("offered", "Offered"),
                            ("held", "Held"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                        ],
                        default="confirmed",
                        max_length=10,
                    ),
                ),
                ("answers", models.JSONField(default=dict)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("imported", models.BooleanField(default=False)),
                ("unasked", models.BooleanField(default=False)),
                ("request_id", models.CharField(blank=True, max_length=64)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                ("form_id", models.CharField(blank=True, max_length=64)),
                ("network", models.CharField(blank=True, max_length=16)),
                ("vouched_for", models.BooleanField(default=False)),
                ("place", models.IntegerField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("extra_seats", models.PositiveIntegerField(default=0)),
                ("mailed_at", models.DateTimeField(null=True)),
                ("resent_at", models.DateTimeField(null=True)),
                ("reminded_of", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookings",
                        to="events.event",
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bookings",
                        to="events.invitation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("booked", "Everyone with a seat"),
                            ("waiting", "Everyone with a seat or on the waitlist"),
                            ("past", "People who came before, and have not booked this night"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.CharField(max_length=120)),
                ("body", models.TextField()),
                ("recipients", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("position", models.PositiveIntegerField()),
                ("unnamed", models.BooleanField(default=False)),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("former_key", models.CharField(blank=True, db_index=True, max_length=24)),
                ("checked_in_at", models.DateTimeField(null=True)),
                ("paid", models.PositiveIntegerField(null=True)),
                (
                    "paid_by",
                    models.CharField(
                        choices=[("door", "Door"), ("card", "Card"), ("gift", "Gift")],
                        default="door",
                        max_length=4,
                    ),
                ),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tickets",
                        to="reservations.booking",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="tickets",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(fields=["event", "status"], name="reservation_event_i_d7cca5_idx"),
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(fields=["email"], name="reservation_email_808bc4_idx"),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(("seats__gt", 0)), name="party_has_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("place", None), ("status__in", ["waiting", "offered"]), _negated=True
                ),
                name="waiting_party_has_a_place",
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("extra_seats", 0),
                    models.Q(("expires_at__isnull", False), ("status", "confirmed")),
                    _connector="OR",
                ),
                name="extra_seats_run_out",
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_id", ""), _negated=True),
                fields=("event", "request_id"),
                name="one_booking_per_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="ticket",
            constraint=models.UniqueConstraint(
                fields=("booking", "position"), name="one_ticket_per_place"
            ),
        ),
    ]
