"""An event's house rules."""

from dataclasses import dataclass

from bookings.events.models import Event
from games.nights.models import EventRules
from games.rules.house import HouseRules
from games.rules.presets import BAR, PRESETS, Preset


@dataclass(frozen=True, slots=True)
class House:
    preset: Preset
    rules: HouseRules

    @classmethod
    def stored(cls, row: EventRules) -> "House":
        preset = PRESETS[row.preset]
        return cls(preset, preset.rules.changed(row.settings))

    @classmethod
    def of(cls, event: Event) -> "House":
        """An event that has chosen nothing plays the shortest night, the bar's."""
        row = EventRules.objects.filter(event=event).first()
        return cls.stored(row) if row else cls(BAR, BAR.rules)

    def store(self, event: Event) -> EventRules:
        fields = {"preset": self.preset.name, "settings": self.rules.settings()}
        return EventRules.objects.update_or_create(event=event, defaults=fields)[0]
