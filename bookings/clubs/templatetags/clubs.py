"""Render the parts of a club night that a ticket and a member's page show."""

from uuid import uuid4

from django import template

from bookings.clubs.models import DISH_LENGTH
from bookings.clubs.overview import Overview
from bookings.clubs.reply_status import Reply, Standing
from bookings.reservations.models import Ticket
from core.players.models import Player

register = template.Library()


@register.inclusion_tag("clubs/on_a_ticket.html")
def club_panel(ticket: Ticket) -> dict[str, object]:
    """Render the club's part of a ticket: the hostess, who is coming, and what to bring."""
    overview = Overview.of(ticket.event)
    standings = (each for each in overview.replies.standings if each.member.player == ticket.player)
    return {"ticket": ticket, "overview": overview, "standing": next(standings, None)}


@register.inclusion_tag("clubs/bring.html")
def bring_list(overview: Overview, player: Player, action: str) -> dict[str, object]:
    """Render the list of dishes, with forms that post this player's choices to `action`."""
    return {
        "overview": overview,
        "player": player,
        "action": action,
        "new_id": uuid4(),
        "longest": DISH_LENGTH,
    }


@register.simple_tag
def yes_button_class(standing: Standing, overview: Overview, next_night: Overview | None) -> str:
    """Return the class of a member's Yes button, which stands out when her answer is due."""
    if standing.said_yes:
        return "done"
    is_up_next = overview is next_night and standing.reply is Reply.NOT_ASKED
    return "primary" if standing.reply is Reply.ASKED or is_up_next else ""
