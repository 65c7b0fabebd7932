"""Defines all that a house decides: its rules, its customs and its prizes."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext

from bookings.events.models import Event
from core.compiled import compiled
from core.ui.money import minor_units
from games.nights.models import EventRules, StoredHouse
from games.rules.house import HouseRules
from games.rules.presets import BAR, PRESETS, Customs, Preset
from games.rules.prizes import Category, Prize, PrizeList, TieBreak


@dataclass(frozen=True, slots=True)
class House:
    """Holds one house's rules, customs and prizes.

    Unlike a preset's, its words are translated and its money is in minor units.
    """

    preset: Preset
    rules: HouseRules
    customs: Customs
    prizes: PrizeList
    name: str = ""

    @classmethod
    def from_preset(cls, preset: Preset, currency: str) -> "House":
        words = {
            name: gettext(word)
            for name in ("bunco_word", "mini_word", "prop")
            if (word := getattr(preset.customs, name))
        }
        customs = Customs(**{**asdict(preset.customs), **words})
        return cls(preset, preset.rules, customs, preset.prizes.times(minor_units(1, currency)))

    @classmethod
    def stored(cls, row: StoredHouse) -> "House":
        """Return the house that a row of saved rules or event rules holds."""
        return _house_from_json(
            json.dumps([row.preset, row.name, row.settings, row.customs, row.prizes])
        )

    @classmethod
    def of(cls, event: Event) -> "House":
        """Return an event's house. One that has chosen none plays the shortest night, the bar's."""
        row = _rules_of.first(event.pk)
        return cls.stored(row) if row else cls.from_preset(BAR, event.venue.currency)

    def with_sets(self, sets: int) -> "House":
        return replace(self, rules=self.rules.changed({"sets": sets}))

    def columns(self) -> dict[str, Any]:
        """Return the field values with which a `StoredHouse` row holds this house."""
        return {
            "preset": self.preset.name,
            "name": self.name,
            "settings": self.rules.settings(),
            "customs": asdict(self.customs),
            "prizes": asdict(self.prizes),
        }

    def store(self, event: Event) -> EventRules:
        """Save this as the event's house, with no check of whether its rules may change."""
        return EventRules.objects.update_or_create(event=event, defaults=self.columns())[0]


@compiled
def _rules_of(event_id: UUID) -> QuerySet[EventRules]:
    return EventRules.objects.filter(event=event_id)


@lru_cache(maxsize=500)
def _house_from_json(text: str) -> House:
    """Build a house from its stored JSON.

    It is cached: each tap needs its house, and checking the settings takes longer than scoring the
    tap.
    """
    preset_name, name, settings, customs, prize_list = json.loads(text)
    preset = PRESETS[preset_name]
    prize_list["prizes"] = tuple(
        Prize(**{**each, "category": Category(each["category"]), "tie": TieBreak(each["tie"])})
        for each in prize_list["prizes"]
    )
    rules = HouseRules().changed(settings)
    return House(preset, rules, Customs(**customs), PrizeList(**prize_list), name)
