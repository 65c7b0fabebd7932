"""Provide the tags that show draws on a ticket, an event's page and the big screen."""

from datetime import timedelta

from django import template
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from games.draws.chances import Bowl
from games.draws.display import RaffleState, public_name, raffles_of
from games.draws.live import as_text, mark_of
from games.draws.lookups import draws_won_by, prizes_of
from games.draws.models import Draw
from games.draws.placing import placed_by

register = template.Library()

CHEERED_FOR = timedelta(seconds=20)  # The winner fills the big screen.
MENTIONED_FOR = timedelta(minutes=10)  # She then has a line at its foot.
MOST_POTS_SHOWN = 2
MOST_PRIZES_UNFOLDED = 6


@register.inclusion_tag("draws/wins.html")
def wins_of(ticket: Ticket) -> dict[str, object]:
    """Show what a ticket's holder has won, and tell its stream how to know of a change."""
    event, wins = ticket.event, draws_won_by(ticket.player, ticket.event)
    mark = mark_of(event.pk, ticket.player_id)
    return {"event": event, "wins": wins[::-1], "mark": mark, "won": as_text(wins)}


@register.inclusion_tag("draws/her_chances.html")
def chances_of(ticket: Ticket) -> dict[str, object]:
    """Show a booker her party's chances in each raffle, and which baskets they are on."""
    booking, rows = ticket.booking, []
    hers = ticket.event.raffles.filter(purchases__booking=booking).distinct()
    for raffle in hers:
        bowl = Bowl(raffle, only=booking)
        if holding := bowl.holdings.get(booking.pk):
            placed = placed_by(holding)
            chosen = [(each, placed[each.pk]) for each in bowl.baskets_left if placed[each.pk]]
            has_a_choice = holding.to_place and (chosen or len(bowl.baskets_left) > 1)
            can_choose = has_a_choice and booking.has_open_bill
            row = {"raffle": raffle, "state": RaffleState(raffle), "holding": holding}
            rows.append(row | {"chosen": chosen, "can_choose": can_choose})
    return {"event": ticket.event, "ticket": ticket, "rows": rows}


@register.inclusion_tag("draws/on_the_event_page.html")
def draws_at(event: Event) -> dict[str, object]:
    """Describe a night's raffles and door prizes to the public."""
    raffles = [each for each in raffles_of(event) if each.raffle.split or each.baskets]
    door_prizes = list(prizes_of(event, None))
    is_short = len(door_prizes) <= MOST_PRIZES_UNFOLDED
    return {"event": event, "raffles": raffles, "door_prizes": door_prizes, "is_short": is_short}


@register.inclusion_tag("draws/on_the_screen.html")
def draws_on_screen(event: Event) -> dict[str, object]:
    """Show the room the latest winner, and the pots that are still growing."""
    if not event.may_have_draws:
        return {}
    now = timezone.now()
    growing = event.raffles.filter(is_closed=False).exclude(split=None)[:MOST_POTS_SHOWN]
    pots = [] if event.is_cancelled else [*map(RaffleState, growing)]
    context: dict[str, object] = {"event": event, "pots": pots}
    latest = event.draws.filter(at__gt=now - MENTIONED_FOR).with_related().last()
    # After an undo, the draw before it must not come up again as if it were news.
    if latest and latest.is_standing():
        context |= {"draw": latest, "name": public_name(latest)}
        context["is_cheered"] = latest.at > now - CHEERED_FOR
    return context


@register.filter
def draws_that_paid_out(event: Event) -> list[Draw]:
    """Return the standing draws whose winners got money."""
    return list(event.draws.standing().filter(amount__gt=0).with_related())
