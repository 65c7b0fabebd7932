"""Give each existing night a key for its list of seats."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from core.ui.links import new_key


def give_each_night_a_key(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    nights = apps.get_model("nights", "Night").objects.using(schema_editor.connection.alias)
    for pk in list(nights.values_list("pk", flat=True)):
        nights.filter(pk=pk).update(seats_key=new_key())


class Migration(migrations.Migration):
    dependencies = [("nights", "0009_distinct_names")]

    operations = [migrations.RunPython(give_each_night_a_key, migrations.RunPython.noop)]
