"""Provides the tags and filters that show prizes and awards."""

from django import template

from bookings.events.capacity import Occupancy
from bookings.events.models import Event
from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import Entrant, Night
from games.nights.storage.queries import nights
from games.prizes.awarding import awards_of
from games.prizes.ceremony.progress import is_holding_back, scene_of
from games.prizes.holdings import Holding, holdings_at, payouts_at, sort_into_holdings
from games.prizes.host_decisions import everyone_who_played
from games.prizes.kitty.book import kitty_of
from games.prizes.models import Award
from games.prizes.notices import (
    difference_in_words,
    doubts_about,
    payout_reward,
    pot_mismatch,
    prizes_to_check,
)
from games.prizes.pots import pot_account, pot_in_words, shortfall_ahead
from games.prizes.race import race_of
from games.prizes.wording import (
    award_name,
    award_purpose,
    award_reward,
    category_name,
    prize_sheet,
    why_not_given,
    winner_prompt,
)

PICKERS_TO_A_ROW = 12  # The big screen turns its pages between rows.
MOST_LETTERS = {"largest": 10, "large": 17, "medium": 42, "small": 90}

register = template.Library()
register.simple_tag(is_holding_back)
register.simple_tag(race_of)
register.simple_tag(scene_of)
register.simple_tag(shortfall_ahead)
register.filter(award_name)
register.filter(award_purpose)
register.filter(award_reward)
register.filter(category_name)
register.filter(difference_in_words)
register.filter(doubts_about)
register.filter(everyone_who_played)
register.filter(payout_reward)
register.filter(why_not_given)
register.filter(winner_prompt)


@register.inclusion_tag("prizes/prize_list.html")
def prize_list(event: Event) -> dict[str, object]:
    """Show the prizes that can be won at an event."""
    house = House.of(event)
    return prize_sheet(house.prizes, event, house.customs)


@register.inclusion_tag("prizes/awards.html")
def awards(night: Night, as_host: bool = False, hers: Entrant | None = None) -> dict[str, object]:
    """Show who won a night's prizes.

    `as_host` adds full names and the host's buttons, and `hers` marks one entrant's wins.
    """
    expected = bool(House.stored(night.rules).prizes.prizes)
    listed = list(awards_of(night))
    context = {"awards": listed, "expected": expected, "as_host": as_host, "hers": hers}
    if not as_host and is_holding_back(night):
        return {"is_held_back": True}
    if not as_host:
        offered = [each for each in listed if not each.is_left_out]
        context |= {"awards": offered, "expected": expected and bool(offered or not listed)}
        return context | {"holdings": [], "mismatch": "", "pot": ""}
    account = pot_account(night, listed)
    return context | {
        "holdings": holdings_at(night.event, listed),
        "mismatch": pot_mismatch(night, listed),
        "pot": pot_in_words(account, night.event),
        "is_short": bool(account and account.overspent),
        "everyone": everyone_who_played(listed[0]) if listed else [],
    }


@register.filter
def winners_size(award: Award) -> str:
    """Return how large the big screen can write the names of an award's winners."""
    letters = sum(len(each.shown_name) + 3 for each in award.players) - 3
    return next((size for size, most in MOST_LETTERS.items() if letters <= most), "smallest")


@register.inclusion_tag("prizes/kitty_link.html")
def kitty_link(venue: Venue) -> dict[str, object]:
    """Show what is in a venue's kitty, if it has one or is a club."""
    kitty = kitty_of(venue)
    return {"venue": venue, "kitty": kitty, "is_shown": bool(kitty.lines) or venue.is_private}


@register.filter
def picking_rows(award: Award) -> list[list[tuple[int, Entrant]]]:
    """Return a picking order in rows, with each player's turn."""
    turns = list(enumerate(award.players, 1))
    return [turns[at : at + PICKERS_TO_A_ROW] for at in range(0, len(turns), PICKERS_TO_A_ROW)]


@register.inclusion_tag("prizes/stray_payouts.html")
def stray_payouts(event: Event) -> dict[str, object]:
    """Show the host what was handed over for prizes that a reopened night no longer has."""
    payouts = payouts_at([event])
    night = nights().filter(event=event).first() if payouts else None
    awards = awards_of(night) if night else ()
    if night and night.is_finished and not awards and House.stored(night.rules).prizes.prizes:
        return {"holdings": []}  # Its prizes are being worked out again.
    holdings = sort_into_holdings(event, awards, payouts)
    return {"holdings": [each for each in holdings if each.latest and not each.award]}


@register.inclusion_tag("prizes/to_check.html")
def prize_notices(occupancies: list[Occupancy]) -> dict[str, object]:
    """Show which of these events have a prize for the host to look at again."""
    return {"events": prizes_to_check([each.event for each in occupancies])}


@register.filter
def of_award(holdings: list[Holding], award: Award) -> list[Holding]:
    """Return the award's winners' holdings, and those of anyone else who was handed it."""
    return [each for each in holdings if each.award == award and (each.share or each.latest)]


@register.filter
def roll_off_dice(award: Award) -> list[tuple[Entrant, list[int]]]:
    """Return each player in an award's roll-off, with the dice that she rolled."""
    entrants = award.night.entrants.filter(pk__in=list(award.dice)).order_by("name")
    return [(entrant, award.dice[str(entrant.pk)]) for entrant in entrants]


@register.filter
def shown_name(entrant: Entrant, as_host: bool) -> str:
    """Return her full name for the host, and her public name for everyone else."""
    return entrant.name if as_host else entrant.shown_name
