"""Keep existing leagues public, and note which admins hold their right as a venue's manager."""

from django.apps.registry import Apps
from django.db import migrations


def fill_in(apps: Apps, schema_editor: object) -> None:
    leagues = apps.get_model("leagues", "League").objects
    staff = apps.get_model("venues", "Membership").objects.exclude(role="host")
    log = apps.get_model("audit", "LogEntry").objects.order_by("pk")
    leagues.update(is_public=True)
    for league in leagues.all():
        admins = set(league.admins.values_list("pk", flat=True))
        venues = set(league.joinings.filter(agreed=True).values_list("venue", flat=True))
        pairs = set(staff.filter(user__in=admins, venue__in=venues).values_list("user", "venue"))
        # The record begins with the manager who started it, who may since have been removed.
        founder = log.filter(league=league).values_list("by", flat=True).first()
        if founder and founder in admins and not league.is_house and league.venue_id in venues:
            pairs.add((founder, league.venue_id))
        for user, venue in pairs:
            league.staff_admins.get_or_create(user_id=user, venue_id=venue)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_who_runs_and_reads")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
