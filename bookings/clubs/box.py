"""The checklist for the club's box, sized to the night."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.clubs.hosting import club_night
from bookings.clubs.models import ClubNight
from bookings.events.capacity import SEATS_AT_A_TABLE, filling, lock_event
from bookings.events.models import Event

DICE_AT_A_TABLE = 3
THINGS = ("bell", "dice", "cards", "tallies", "pencils", "prop")

Naming = Callable[[Event], str]
_namings: list[Naming] = []


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    label: str
    packed: bool


def names_props(naming: Naming) -> None:
    """House rules are a higher package's. `naming` gives an event's prop, or ""."""
    _namings.append(naming)


def players_expected(night: ClubNight) -> int:
    """Until replies are being taken, every seat may be filled."""
    return (night.taking_replies and filling(night.event).taken) or night.event.seats


def checklist(night: ClubNight) -> list[Thing]:
    players = players_expected(night)
    tables = ceil(players / SEATS_AT_A_TABLE)
    prop = next(filter(None, (naming(night.event) for naming in _namings)), "")
    labels = (
        _("The bell, for the head table"),
        _("%(count)s dice, three to a table") % {"count": DICE_AT_A_TABLE * tables},
        ngettext("%(count)s score card", "%(count)s score cards", players) % {"count": players},
        ngettext("%(count)s table tally", "%(count)s table tallies", tables) % {"count": tables},
        ngettext("%(count)s pencil", "%(count)s pencils", players) % {"count": players},
        _("The prop: %(prop)s") % {"prop": prop} if prop else _("The prop, if the club has one"),
    )
    return [
        Thing(name, label, name in night.packed) for name, label in zip(THINGS, labels, strict=True)
    ]


@transaction.atomic
def pack(event: Event, name: str, packed: bool) -> None:
    night = club_night(lock_event(event.pk))
    night.packed = [each for each in THINGS if (packed if each == name else each in night.packed)]
    night.save(update_fields=["packed"])
