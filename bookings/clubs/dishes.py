"""Keep the list of who brings what to a club night."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from bookings.clubs.log_actions import DISH_ADDED, DISH_REMOVED
from bookings.clubs.models import MAX_DISHES, Dish
from bookings.clubs.reply_status import Reply, replies_to
from bookings.events.locks import lock_event
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event
from core.accounts.models import User
from core.audit.recording import record
from core.players.models import Player
from core.refusal import Invalid, Refused


@transaction.atomic
def add_dish(
    event: Event, id: UUID, what: str, player: Player | None, *, by: User | None = None
) -> None:
    """Add a dish to the list, unless its id is there already.

    With no player, it is something that the hostess would like someone to bring.
    """
    event = lock_event(event.pk)
    if Dish.objects.filter(pk=id).exists():
        return
    if event.dishes.count() >= MAX_DISHES:
        raise Invalid(
            "what", _("The list can have at most %(most)s things.") % {"most": MAX_DISHES}
        )
    last = event.dishes.aggregate(last=Max("position", default=0))["last"]
    event.dishes.create(id=id, what=what, player=player, wanted=player is None, position=last + 1)
    record(by, DISH_ADDED, event, night=night_phrase(event), reason=what)


@transaction.atomic
def take_dish(event: Event, id: UUID, player: Player) -> None:
    """Sign a player up for a dish, unless someone else who may still come is bringing it."""
    dish = lock_event(event.pk).dishes.filter(pk=id).first()
    if dish is None:
        raise Refused("no_dish", _("That is no longer on the list."))
    away = {each.member.player for each in replies_to(event).who(Reply.NO)}
    if dish.player and dish.player not in {player, *away}:
        raise Refused("dish_taken", _("%(name)s is bringing that.") % {"name": dish.player.name})
    event.dishes.filter(pk=id).update(player=player)


@transaction.atomic
def give_up_dish(event: Event, id: UUID, player: Player) -> None:
    """Take a player's name off a dish.

    What the hostess asked for stays on the list for someone else. Her own idea is removed.
    """
    her_dish = lock_event(event.pk).dishes.filter(pk=id, player=player)
    her_dish.filter(wanted=False).delete()
    her_dish.update(player=None)


@transaction.atomic
def remove_dish(event: Event, id: UUID, *, by: User | None = None) -> None:
    if dish := lock_event(event.pk).dishes.filter(pk=id).first():
        dish.delete()
        record(by, DISH_REMOVED, event, night=night_phrase(event), reason=dish.what)
