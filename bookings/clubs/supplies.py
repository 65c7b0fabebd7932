"""Make the checklist for the club's box, sized to the night."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.clubs.hostesses import get_or_create_club_night
from bookings.clubs.log_actions import PACKING
from bookings.clubs.models import ClubNight
from bookings.events.capacity import SEATS_AT_A_TABLE, occupancy_of
from bookings.events.locks import lock_event
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event
from core.accounts.models import User
from core.audit.recording import record

DICE_AT_A_TABLE = 3
SUPPLIES = ("bell", "dice", "cards", "tallies", "pencils", "prop")

PropName = Callable[[Event], str]
PropNames = Callable[[Event], list[str]]
_prop_names: list[PropNames] = []


@dataclass(frozen=True, slots=True)
class Supply:
    name: str
    label: str
    packed: bool


def register_prop_names(naming: PropNames) -> None:
    """Register a hook that returns the names of an event's props.

    Props are part of the house rules, which belong to a higher package.
    """
    _prop_names.append(naming)


def register_prop_name(naming: PropName) -> None:
    """Register a hook that returns the name of one prop of an event, or "" if it has none."""
    register_prop_names(lambda event: [naming(event)])


def players_expected(night: ClubNight) -> int:
    """Return how many players to expect.

    Until replies are being taken, that is one for every seat.
    """
    return (night.taking_replies and occupancy_of(night.event).taken) or night.event.seats


def checklist(night: ClubNight) -> list[Supply]:
    """Return what the box needs for this night, and whether each thing is packed."""
    players = players_expected(night)
    tables = ceil(players / SEATS_AT_A_TABLE)
    props = list(dict.fromkeys(e for naming in _prop_names for e in naming(night.event) if e))
    named = ngettext("The prop: %(prop)s", "The props: %(prop)s", len(props))
    labels = (
        _("The bell, for the head table"),
        _("%(count)s dice, three to a table") % {"count": DICE_AT_A_TABLE * tables},
        ngettext("%(count)s score card", "%(count)s score cards", players) % {"count": players},
        ngettext("%(count)s table tally", "%(count)s table tallies", tables) % {"count": tables},
        ngettext("%(count)s pencil", "%(count)s pencils", players) % {"count": players},
        named % {"prop": ", ".join(props)} if props else _("The prop, if the club has one"),
    )
    return [
        Supply(name, label, name in night.packed)
        for name, label in zip(SUPPLIES, labels, strict=True)
    ]


@transaction.atomic
def mark_packed(event: Event, name: str, packed: bool, *, by: User | None = None) -> None:
    night = get_or_create_club_night(lock_event(event.pk))
    if name not in SUPPLIES or (name in night.packed) == packed:
        return
    record(by, PACKING, event, night=night_phrase(event), thing=name, packed=packed)
    night.packed = [each for each in SUPPLIES if (packed if each == name else each in night.packed)]
    night.save(update_fields=["packed"])
