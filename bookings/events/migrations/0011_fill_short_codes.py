"""Give each stored night its short code."""

from typing import Any

from django.db import migrations

from core.ui.links import new_code


def fill_codes(apps: Any, _schema_editor: Any) -> None:
    model = apps.get_model("events", "Event")
    events, codes = list(model.objects.filter(short_code=None).only("pk")), set[str]()
    while len(codes) < len(events):
        codes.add(new_code())
    for event, code in zip(events, codes, strict=True):
        event.short_code = code
    model.objects.bulk_update(events, ["short_code"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("events", "0010_themes_and_short_codes")]

    operations = [migrations.RunPython(fill_codes, migrations.RunPython.noop)]
