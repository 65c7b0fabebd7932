"""Dump and load tables as JSON lines: the columns' names, and then a list for each row.

The models are those of the archive's migrations, so that an old archive fits them forever.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from itertools import islice
from typing import Any

from django.db import models
from django.db.migrations.loader import MigrationLoader

from operations.backup.archive import Migration

Table = type[models.Model]
# Django makes the first two again by itself, and the others say nothing of a site that has moved.
LEFT_OUT = ("auth_", "django_content_type", "outbox_heartbeat", "limits_", "double_taps_")
BATCH = 2000


def tables_at(loader: MigrationLoader, migrations: Sequence[Migration]) -> dict[str, Table]:
    """Return the models as they were after these migrations, by their names in an archive."""
    every = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    kept = (each for each in every if not each._meta.db_table.startswith(LEFT_OUT))
    return {f"tables/{each._meta.db_table}.jsonl": each for each in kept}


def dump(table: Table) -> Iterator[bytes]:
    columns = [each.attname for each in table._meta.concrete_fields]
    yield _line(columns)
    yield from map(_line, table._base_manager.order_by("pk").values_list(*columns).iterator(BATCH))


def load(table: Table, lines: Iterator[Any]) -> None:
    by_name = {each.attname: each for each in table._meta.concrete_fields}
    fields = [by_name[name] for name in next(lines)]
    for field in fields:
        if isinstance(field, models.DateField):
            field.auto_now = field.auto_now_add = False  # This copy of the model is only ours.
    rows = (
        table(
            **{
                field.attname: _value(field, value)
                for field, value in zip(fields, line, strict=True)
            }
        )
        for line in lines
    )
    while batch := list(islice(rows, BATCH)):
        table._base_manager.bulk_create(batch)


def _line(values: Iterable[object]) -> bytes:
    return json.dumps(list(values), default=_text).encode() + b"\n"


def _text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _value(field: "models.Field[Any, Any]", value: Any) -> object:
    if value is None or isinstance(field, models.JSONField):
        return value
    return b64decode(value) if isinstance(field, models.BinaryField) else field.to_python(value)
