from uuid import uuid4

from django import template

from bookings.clubs.models import DISH_LENGTH
from bookings.clubs.overview import Overview
from bookings.reservations.models import Ticket
from core.players.models import Player

register = template.Library()


@register.inclusion_tag("clubs/on_a_ticket.html")
def club_panel(ticket: Ticket) -> dict[str, object]:
    overview = Overview.of(ticket.event)
    standings = (each for each in overview.replies.standings if each.member.player == ticket.player)
    return {"ticket": ticket, "overview": overview, "standing": next(standings, None)}


@register.inclusion_tag("clubs/bring.html")
def bring_list(overview: Overview, player: Player, action: str) -> dict[str, object]:
    return {
        "overview": overview,
        "player": player,
        "action": action,
        "new_id": uuid4(),
        "longest": DISH_LENGTH,
    }
