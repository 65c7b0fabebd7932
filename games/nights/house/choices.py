"""Lists the house rules that a venue can choose from: its own saved ones, then the presets."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.venues.models import Venue
from games.nights.house import House
from games.nights.house.questions import preset_blurbs
from games.rules.presets import PRESETS


@dataclass(frozen=True, slots=True)
class RulesChoice:
    """Describes one set of house rules in a list to choose from."""

    house: House
    title: str
    blurb: str


def rules_choices(venue: Venue) -> dict[str, RulesChoice]:
    """Return the venue's choices. Saved rules are keyed by id, and presets by name."""
    saved = {
        str(row.pk): RulesChoice(House.stored(row), row.name, _("Your own rules."))
        for row in venue.saved_rules.all()
    }
    presets = {
        name: RulesChoice(House.from_preset(PRESETS[name], venue.currency), title, blurb)
        for name, (title, blurb) in preset_blurbs().items()
    }
    return saved | presets
