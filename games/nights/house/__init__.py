"""Defines all that a house decides: its rules, its customs and its prizes."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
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

    Unlike a preset's, its words are translated and its money is in minor units of `currency`. With
    no currency, its money is taken to be in that of whatever it is given to.
    """

    preset: Preset
    rules: HouseRules
    customs: Customs
    prizes: PrizeList
    name: str = ""
    currency: str = field(default="", compare=False)

    @classmethod
    def from_preset(cls, preset: Preset, currency: str) -> "House":
        words = {
            name: gettext(word)
            for name in ("bunco_word", "mini_word", "prop")
            if (word := getattr(preset.customs, name))
        }
        customs = Customs(**{**asdict(preset.customs), **words})
        prizes = preset.prizes.times(minor_units(1, currency))
        return cls(preset, preset.rules, customs, prizes, currency=currency)

    @classmethod
    def stored(cls, row: StoredHouse) -> "House":
        """Return the house that a row of saved rules or event rules holds.

        An event's rules store no currency, so use `House.of` where it matters.
        """
        return _house_from_json(
            json.dumps([row.preset, row.name, row.settings, row.customs, row.prizes]),
            getattr(row, "currency", ""),
        )

    @classmethod
    def of(cls, event: Event) -> "House":
        """Return an event's house. One that has chosen none plays the shortest night, the bar's."""
        return cls._with_rules(event, _rules_of.first(event.pk))

    @classmethod
    def of_each(cls, events: Sequence[Event]) -> list["House"]:
        """Return each event's house, with one query for them all."""
        if len(events) == 1:  # Each booking's page and mail ask, so they get the compiled query.
            return [cls.of(events[0])]
        rows = {each.event_id: each for each in EventRules.objects.filter(event__in=events)}
        return [cls._with_rules(each, rows.get(each.pk)) for each in events]

    @classmethod
    def _with_rules(cls, event: Event, row: EventRules | None) -> "House":
        if row:
            return replace(cls.stored(row), currency=event.currency)
        return cls.from_preset(BAR, event.currency)

    @property
    def has_money(self) -> bool:
        """Return whether it has a stake, or a prize of a fixed amount."""
        return bool(self.prizes.stake) or any(each.amount for each in self.prizes.prizes)

    def fits(self, currency: str) -> bool:
        """Return whether its amounts, if it has any, are in this currency."""
        return self.currency in ("", currency) or not self.has_money

    def for_currency(self, currency: str) -> "House":
        """Return the house for a night in this currency.

        Amounts in another currency are never converted or reread: the stake goes, and each prize of
        money becomes a gift.
        """
        if self.fits(currency):
            return replace(self, currency=currency)
        gifts = tuple(map(_as_a_gift, self.prizes.prizes))
        return replace(self, prizes=replace(self.prizes, prizes=gifts, stake=0), currency=currency)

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


def _as_a_gift(prize: Prize) -> Prize:
    tie = TieBreak.ROLL_OFF if prize.tie is TieBreak.SPLIT else prize.tie
    return replace(prize, amount=0, share=0, tie=tie)


@compiled
def _rules_of(event_id: UUID) -> QuerySet[EventRules]:
    return EventRules.objects.filter(event=event_id)


@lru_cache(maxsize=500)
def _house_from_json(text: str, currency: str) -> House:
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
    return House(preset, rules, Customs(**customs), PrizeList(**prize_list), name, currency)
