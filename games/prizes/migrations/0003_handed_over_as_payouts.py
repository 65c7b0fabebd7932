"""Turn each share that was marked as handed over into a payout. Nobody kept by whom, or when."""

from django.apps.registry import Apps
from django.db import migrations


def add_payouts(apps: Apps, schema_editor: object) -> None:
    payout = apps.get_model("prizes", "Payout")
    shares = apps.get_model("prizes", "Share").objects.filter(handed_over=True).order_by("pk")
    payout.objects.bulk_create(
        payout(
            event_id=share.award.night_id,
            amount=-(share.amount or 0),
            gifts=0 if share.amount else -1,
            currency=share.award.currency,
            at=None,
            player_id=share.entrant.player_id,
            position=share.award.position,
            category=share.award.category,
            gift=share.award.gift,
            winners=share.award.shares.count(),
        )
        for share in shares.select_related("award", "entrant")
    )


def remove_payouts(apps: Apps, schema_editor: object) -> None:
    apps.get_model("prizes", "Payout").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("prizes", "0002_payouts")]

    operations = [migrations.RunPython(add_payouts, remove_payouts)]
