"""Changes the names of a quick game's players, in every night that they have played."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Booking
from core.accounts.models import User
from core.audit.recording import record
from core.players.names import name_key
from core.refusal import Invalid
from games.nights.hosting.naming import follow_new_name
from games.nights.models import Entrant, Night
from games.quick import log_actions


@transaction.atomic
def rename_players(event: Event, names: Mapping[UUID, str], *, by: User) -> None:
    """Give these names to a night's players, by their ids. Each keeps her seats and her cards."""
    events = event.venue.events.order_by("pk").values_list("pk", flat=True)
    for each in events:
        lock_event(each)
    players = [each.player for each in guest_list(event)]
    changed = [each for each in players if names.get(each.pk, each.name) != each.name]
    bearers = Counter(name_key(names.get(each.pk, each.name)) for each in players)
    absent = event.venue.players.exclude(pk__in=[each.pk for each in players])
    in_other_games = absent.filter(
        pk__in=Entrant.objects.filter(night__in=events).exclude(night=event.pk).values("player")
    )
    taken = dict(in_other_games.values_list("name_key", "name"))
    for player in changed:
        player.name, player.name_key = names[player.pk], name_key(names[player.pk])
        if bearers[player.name_key] > 1:
            reason = _("Two players would be called %(name)s. Add an initial to one.")
            raise Invalid(str(player.pk), reason % {"name": player.name})
        if player.name_key in taken:
            reason = _(
                "%(name)s was in another of these games. If she is back, add her under Players "
                "and seats. If this is someone else, add an initial."
            )
            raise Invalid(str(player.pk), reason % {"name": taken[player.name_key]})
        player.save(update_fields=["name", "name_key"])
        hers = Booking.objects.filter(tickets__player=player, tickets__position=0)
        hers.update(name=player.name, updated_at=timezone.now())
    for night in Night.objects.filter(pk__in=events):
        for player in changed:
            follow_new_name(night, player)
        # One who took another's old name was numbered, since that name was not yet free.
        for entrant in night.entrants.filter(player__in=changed).select_related("player"):
            if entrant.name != entrant.player.name:
                follow_new_name(night, entrant.player)
    if changed:
        record(by, log_actions.RENAMED, event, names=changed)
