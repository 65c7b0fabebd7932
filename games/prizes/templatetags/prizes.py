"""Provides the tags and filters that show prizes and awards."""

from django import template

from bookings.events.models import Event
from games.nights.house import House
from games.nights.models import Entrant, Night
from games.prizes.awarding import awards_of
from games.prizes.host_decisions import everyone_who_played
from games.prizes.models import Award
from games.prizes.wording import (
    award_reward,
    category_name,
    prize_sheet,
    why_not_given,
    winner_prompt,
)

register = template.Library()
register.filter(award_reward)
register.filter(category_name)
register.filter(everyone_who_played)
register.filter(why_not_given)
register.filter(winner_prompt)


@register.inclusion_tag("prizes/prize_list.html")
def prize_list(event: Event) -> dict[str, object]:
    """Show the prizes that can be won at an event."""
    return prize_sheet(House.of(event).prizes, event.venue)


@register.inclusion_tag("prizes/awards.html")
def awards(night: Night, as_host: bool = False, hers: Entrant | None = None) -> dict[str, object]:
    """Show who won a night's prizes.

    `as_host` adds full names and the host's buttons, and `hers` marks one entrant's wins.
    """
    expected = bool(House.stored(night.rules).prizes.prizes)
    return {"awards": awards_of(night), "expected": expected, "as_host": as_host, "hers": hers}


@register.filter
def roll_off_dice(award: Award) -> list[tuple[Entrant, list[int]]]:
    """Return each player in an award's roll-off, with the dice that she rolled."""
    entrants = award.night.entrants.filter(pk__in=list(award.dice)).order_by("name")
    return [(entrant, award.dice[str(entrant.pk)]) for entrant in entrants]


@register.filter
def shown_name(entrant: Entrant, as_host: bool) -> str:
    """Return her full name for the host, and her public name for everyone else."""
    return entrant.name if as_host else entrant.public_name
