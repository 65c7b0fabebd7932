"""Previews how a house's rules will read, and how its nights will go."""

from functools import lru_cache

from django.utils.translation import gettext as _

from core.refusal import Refused
from core.venues.models import Venue
from games.nights.house import House
from games.nights.house.rule_sheet import rule_sheet
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.wording import prize_purpose, prize_sheet
from games.rules.odds.forecast import forecast
from games.rules.prizes import Prize

ROUNDED_TO_MINUTES = 5

# A forecast takes about a second, and is the same until a rule, the timer or a contest changes.
_forecast = lru_cache(maxsize=128)(forecast)


def priced_in(currency: str, venue: Venue) -> Venue:
    """Return something with which to write amounts in this currency, in the venue's way."""
    return Venue(currency=currency, locale=venue.locale)


def preview_house(house: House, venue: Venue, players: int) -> dict[str, object]:
    """Return the rule sheet, the prize list and the forecast."""
    return sheet_of(house, venue) | forecast_of(house, players)


def sheet_of(house: House, venue: Venue) -> dict[str, object]:
    """Return the rule sheet and the prize list that `houses/sheet.html` shows."""
    priced = priced_in(house.currency or venue.currency, venue)
    return {
        "paragraphs": rule_sheet(house.customs, house.rules, house.prizes),
        **prize_sheet(house.prizes, priced, house.customs),
    }


def forecast_of(house: House, players: int) -> dict[str, object]:
    """Return what `houses/forecast.html` shows, going by the house's timer and its own prizes."""
    # Without their money and titles, so that typing those does not roll the dice again.
    contests = tuple(
        dict.fromkeys(
            Prize(each.kind, of=each.about, place=each.place)
            for each in house.prizes.prizes
            if players >= each.min_players
        )
    )
    try:
        with refusing_rule_errors():
            expected = _forecast(house.rules, players, "", contests, house.customs.round_seconds)
    except Refused as refusal:
        return {"trouble": refusal.reason}
    hours, minutes = divmod(
        max(round(expected.minutes / ROUNDED_TO_MINUTES), 1) * ROUNDED_TO_MINUTES, 60
    )
    # Tenths, since a few hundred simulated nights support no finer figure.
    ties = [
        (prize_purpose(contests[at], house.customs), round(share * 10))
        for at, share in expected.prize_ties.items()
    ]
    return {
        "hours": hours,
        "minutes": minutes,
        "length": _length_in_words(hours, minutes),
        "ties": ties,
        "players": players,
        "nights": expected.nights,
    }


def _length_in_words(hours: int, minutes: int) -> str:
    if hours:
        return _("About %(hours)s h %(minutes)s min of play") % {"hours": hours, "minutes": minutes}
    return _("About %(minutes)s min of play") % {"minutes": minutes}
