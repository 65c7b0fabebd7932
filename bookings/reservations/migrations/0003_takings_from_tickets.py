"""Turn the money that each party's tickets were marked with at the door into one taking."""

from itertools import groupby
from operator import attrgetter

from django.apps.registry import Apps
from django.db import migrations


def add_takings(apps: Apps, schema_editor: object) -> None:
    taking = apps.get_model("reservations", "Taking")
    paid = apps.get_model("reservations", "Ticket").objects.filter(paid_by="door", paid__gt=0)
    paid = paid.exclude(booking__in=taking.objects.values("booking"))
    tickets = paid.select_related("booking__event").order_by("booking__created_at", "booking")
    takings = []
    for booking, party in groupby(tickets.iterator(), attrgetter("booking")):
        by_seat = {str(each.pk): each.paid for each in party}
        takings.append(
            taking(
                event_id=booking.event_id,
                booking_id=booking.pk,
                amount=sum(by_seat.values()),
                currency=booking.event.currency,
                method="other" if booking.event.entry == "link" else "cash",
                by_seat=by_seat,
                at=None,
            )
        )
    taking.objects.bulk_create(takings, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("reservations", "0002_takings_and_seats")]

    operations = [migrations.RunPython(add_takings, migrations.RunPython.noop)]
