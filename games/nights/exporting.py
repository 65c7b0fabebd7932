"""A night as a night file."""

from games.nights.facts import load_log, load_seatings, played_rounds
from games.nights.house import House
from games.nights.models import Night
from games.rules.nightfile import FiledRound, NightFile, write_night


def night_file(night: Night) -> dict[str, object]:
    house, rounds = House.stored(night.rules), played_rounds(night)
    filed = (
        FiledRound(seating, tuple(load_log(round_, house.rules).for_night_file()))
        for round_, seating in zip(rounds, load_seatings(rounds), strict=True)
    )
    return write_night(NightFile(house.preset, house.rules, tuple(filed)))
