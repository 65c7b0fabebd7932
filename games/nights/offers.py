"""The house rules that a venue can choose from: its own saved ones, then the presets."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.venues.models import Venue
from games.nights.house import House
from games.nights.wording import preset_blurbs
from games.rules.presets import PRESETS


@dataclass(frozen=True, slots=True)
class Offer:
    house: House
    title: str
    blurb: str


def offers_at(venue: Venue) -> dict[str, Offer]:
    """By a saved one's id, or a preset's name."""
    saved = {
        str(row.pk): Offer(House.stored(row), row.name, _("Your own rules."))
        for row in venue.saved_rules.all()
    }
    presets = {
        name: Offer(House.from_preset(PRESETS[name], venue.currency), title, blurb)
        for name, (title, blurb) in preset_blurbs().items()
    }
    return saved | presets
