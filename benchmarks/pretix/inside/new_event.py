"""Opens an event with free tickets, and prints what a buyer needs as JSON."""

import json
import sys
from datetime import UTC, datetime, timedelta
from importlib import import_module
from uuid import uuid4

import django
from django.conf import settings
from django_scopes import scopes_disabled

django.setup()
models, slug = import_module("pretix.base.models"), uuid4().hex[:12]
with scopes_disabled():
    import_module(
        "pretix.base.settings"
    ).GlobalSettingsObject().settings.update_check_perform = False
    organizer = models.Organizer.objects.create(name="The Tap Room", slug=slug)
    event = organizer.events.create(
        name="Bunco",
        slug="bunco",
        date_from=datetime.now(UTC) + timedelta(days=60),
        currency="USD",
        plugins=settings.PRETIX_PLUGINS_DEFAULT,
        live=True,
    )
    event.set_defaults()
    seat = event.items.create(name="Seat", admission=True, personalized=True, default_price=0)
    event.quotas.create(name="Room", size=int(sys.argv[1])).items.add(seat)
    staff = organizer.teams.create(name="Staff", all_events=True, all_event_permissions=True)
    token = staff.tokens.create(name="Benchmark").token
print(json.dumps({"id": event.pk, "organizer": slug, "item": seat.pk, "token": token}))
