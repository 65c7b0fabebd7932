"""Lists the house rules that a venue can choose from: its own saved ones, then the presets."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.venues.models import Venue
from games.nights.house import House
from games.nights.house.examples import example_houses
from games.nights.house.questions import preset_blurbs
from games.nights.models import SavedRules
from games.rules.presets import PRESETS


@dataclass(frozen=True, slots=True)
class RulesChoice:
    """Describes one set of house rules in a list to choose from."""

    house: House
    title: str
    blurb: str
    saved: SavedRules | None = None  # None for a preset.


def rules_choices(venue: Venue, currency: str = "") -> dict[str, RulesChoice]:
    """Return the choices for a night in this currency, which by default is the venue's.

    Saved rules are keyed by id, and presets by name. Saved rules whose amounts are in another
    currency come last, since the night cannot take them as they are.
    """
    currency = currency or venue.currency
    saved = {str(row.pk): _saved_choice(row, currency) for row in venue.saved_rules.all()}
    fitting = {key: each for key, each in saved.items() if each.house.fits(currency)}
    return fitting | preset_choices(currency) | saved


def preset_choices(currency: str) -> dict[str, RulesChoice]:
    """Return the presets, by name, with their amounts in this currency."""
    return {
        name: RulesChoice(House.from_preset(PRESETS[name], currency), title, blurb)
        for name, (title, blurb) in preset_blurbs().items()
    }


def example_choices(currency: str) -> dict[str, RulesChoice]:
    """Return the real groups' houses, which a venue's lists leave out so as to stay short."""
    return {
        key: RulesChoice(each.house_in(currency), each.title, each.blurb)
        for key, each in example_houses().items()
    }


def _saved_choice(row: SavedRules, currency: str) -> RulesChoice:
    house, blurb = House.stored(row), _("Your own rules.")
    if not house.fits(currency):
        blurb = _("Your own rules, with amounts in %(currency)s.") % {"currency": row.currency}
    return RulesChoice(house, row.name, blurb, row)
