"""Previews how a house's rules will read, and how its nights will go."""

from functools import lru_cache

from django.utils.translation import gettext as _

from core.refusal import Refused
from core.venues.models import Venue
from games.nights.house import House
from games.nights.house.rule_sheet import rule_sheet
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.wording import category_name, prize_sheet
from games.rules.odds.forecast import forecast

ROUNDED_TO_MINUTES = 5

# A forecast takes about a second, and is the same until a scoring rule changes.
_forecast = lru_cache(maxsize=128)(forecast)


def priced_in(currency: str, venue: Venue) -> Venue:
    """Return something with which to write amounts in this currency, in the venue's way."""
    return Venue(currency=currency, locale=venue.locale)


def preview_house(house: House, venue: Venue, players: int) -> dict[str, object]:
    """Return the rule sheet, prize list and forecast that `houses/preview.html` shows."""
    sheet = {
        "paragraphs": rule_sheet(house.customs, house.rules),
        **prize_sheet(house.prizes, priced_in(house.currency or venue.currency, venue)),
    }
    try:
        with refusing_rule_errors():
            expected = _forecast(house.rules, players)
    except Refused as refusal:
        return {**sheet, "trouble": refusal.reason}
    hours, minutes = divmod(
        max(round(expected.minutes / ROUNDED_TO_MINUTES), 1) * ROUNDED_TO_MINUTES, 60
    )
    categories = dict.fromkeys(prize.category for prize in house.prizes.prizes)
    # Tenths, since a few hundred simulated nights support no finer figure.
    ties = [
        (category_name(each), round(expected.ties[each] * 10))
        for each in categories
        if each in expected.ties
    ]
    return {
        **sheet,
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
