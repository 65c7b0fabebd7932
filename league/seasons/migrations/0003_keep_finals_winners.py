"""Keep the finals' winners of the seasons that are closed already."""

from django.apps.registry import Apps
from django.db import migrations


def keep_winners(apps: Apps, schema_editor: object) -> None:
    seasons = apps.get_model("seasons", "Season").objects
    finished = apps.get_model("nights", "Card").objects.filter(entrant__night__status="finished")
    for season in seasons.exclude(closed_at=None).exclude(finals=None):
        cards = finished.filter(entrant__night=season.finals_id)
        figure = "wins" if cards.filter(wins__gt=0).exists() else "points"
        if rows := list(cards.values_list("entrant__player", figure, "buncos")):
            best = max(row[1:] for row in rows)
            winners = sorted(str(row[0]) for row in rows if row[1:] == best)
            season.finals_winners = {str(season.finals_id): winners}
            season.save(update_fields=["finals_winners"])


class Migration(migrations.Migration):
    dependencies = [("nights", "0001_initial"), ("seasons", "0002_every_finals")]

    operations = [migrations.RunPython(keep_winners, migrations.RunPython.noop)]
