import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import core.ui.links
import games.nights.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("players", "0001_initial"),
        ("venues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("public_name", models.CharField(max_length=100)),
                ("playing", models.BooleanField(default=True)),
                ("pinned_to", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entrances",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EventRules",
            fields=[
                ("preset", models.CharField(max_length=20)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("settings", models.JSONField()),
                ("customs", models.JSONField()),
                ("prizes", models.JSONField()),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="events.event",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                ("wins", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("buncos", models.PositiveIntegerField()),
                ("minis", models.PositiveIntegerField()),
                ("wipeouts", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="nights.entrant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="events.event",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("played_on", models.DateField(db_index=True, null=True)),
                ("seed", models.CharField(default=games.nights.models.new_seed, max_length=32)),
                ("odd_numbers", models.CharField(blank=True, max_length=10)),
                (
                    "screen_key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                ("countdown_seconds", models.PositiveIntegerField(null=True)),
                ("bell_at", models.DateTimeField(null=True)),
                ("next_round_at", models.DateTimeField(null=True)),
                ("break_until", models.DateTimeField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("layout", models.PositiveIntegerField(default=0)),
                (
                    "prop_holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="nights.entrant",
                    ),
                ),
                (
                    "rules",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="nights.eventrules",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entrant",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="nights.night",
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="nights.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("table_count", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("closed", "Closed"), ("dropped", "Dropped")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("last_bunco_named", models.BooleanField(default=False)),
                (
                    "last_bunco",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="nights.entrant",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="nights.night",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="night",
            name="current",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="nights.round",
            ),
        ),
        migrations.CreateModel(
            name="RoundCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wins", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("buncos", models.PositiveIntegerField()),
                ("minis", models.PositiveIntegerField()),
                ("wipeouts", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                (
                    "last_bunco",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "None"), (1, "At Her Table"), (2, "In The Room")]
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="round_cards",
                        to="nights.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="nights.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedRules",
            fields=[
                ("preset", models.CharField(max_length=20)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("settings", models.JSONField()),
                ("customs", models.JSONField()),
                ("prizes", models.JSONField()),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_rules",
                        to="venues.venue",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveIntegerField(null=True)),
                ("number", models.PositiveIntegerField(null=True)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="nights.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="nights.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "key",
                    models.CharField(default=core.ui.links.new_key, max_length=24, unique=True),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.nights.models.new_code, max_length=8, unique=True
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("heard_in", models.UUIDField(null=True)),
                ("heard_at", models.DateTimeField(null=True)),
                ("done", models.BooleanField(default=False)),
                ("keeper", models.UUIDField(null=True)),
                ("keeper_seat", models.PositiveIntegerField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="nights.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LateEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("dropped", "Dropped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("data", models.JSONField()),
                ("tapped_at", models.DateTimeField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="late_entries",
                        to="nights.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="nights.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("data", models.JSONField()),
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
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="nights.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="nights.table",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("night", "player"), name="one_entrance_per_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("night", "name"), name="names_differ_in_a_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "dropped"), _negated=True),
                fields=("night", "number"),
                name="one_round_per_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")), fields=("night",), name="one_open_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="roundcard",
            constraint=models.UniqueConstraint(
                fields=("round", "entrant"), name="one_card_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="savedrules",
            constraint=models.UniqueConstraint(fields=("venue", "name"), name="one_house_per_name"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("round", "entrant"), name="one_place_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("round", "table", "number"), name="one_player_per_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("number", None), ("table", None)),
                    models.Q(
                        ("number__isnull", False),
                        ("number__range", (1, 4)),
                        ("table__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="seated_or_sitting_out",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("night", "number"), name="one_table_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="lateentry",
            constraint=models.UniqueConstraint(
                fields=("table", "uid"), name="one_late_entry_per_id"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["round", "table"], name="nights_entr_round_i_ca1321_idx"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="one_entry_per_id"),
        ),
    ]
