"""Exports a night as a night file."""

from django.utils.translation import gettext as _

from core.refusal import Refused
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.entries import load_log
from games.nights.storage.namings import standing_firsts, standing_lasts
from games.nights.storage.queries import played_rounds
from games.nights.storage.seats import load_seatings
from games.rules.nightfile import FiledRound, NightFile, write_night


def night_file(night: Night) -> dict[str, object]:
    """Return the night's closed rounds as JSON. Refuse a night that was keyed in from cards."""
    if night.is_from_cards:
        raise Refused(
            "no_rounds", _("This night was keyed in from cards, so it has no night file.")
        )
    house, rounds = House.stored(night.rules), played_rounds(night)
    firsts = standing_firsts(night)
    filed = (
        FiledRound(
            seating,
            tuple(load_log(round_, house.rules).for_night_file()),
            round_.last_bunco.name if round_.last_bunco else None,
            standing_lasts(round_, house.rules),
            firsts.get(round_.pk, {}),
        )
        for round_, seating in zip(rounds, load_seatings(rounds), strict=True)
    )
    return write_night(NightFile(house.preset, house.rules, tuple(filed), house.prizes.prizes))
