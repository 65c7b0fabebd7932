"""Take the choices about a sheet in the API, for guest lists and for results alike."""

from collections.abc import Collection, Mapping
from typing import Any

from rest_framework import serializers

from bookings.rosters.layout import Choices
from bookings.rosters.parameters import HELP, choices_from
from core.api.parsing import ListField


class SheetChoicesSerializer(serializers.Serializer[Any]):
    sheet = serializers.CharField(default="", allow_blank=True, help_text=HELP["sheet"])
    header = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, help_text=HELP["header"]
    )
    column = ListField(child=serializers.CharField(), default=list, help_text=HELP["column"])
    take = ListField(child=serializers.IntegerField(), default=list, help_text=HELP["take"])
    cell = ListField(child=serializers.CharField(), default=list, help_text=HELP["cell"])


def choices_sent(fields: Mapping[str, Any], kinds: Collection[str]) -> Choices:
    """Return the choices in a request's validated fields."""
    names = ("header", "column", "take", "cell", "repeats", "paid")
    return choices_from(kinds, **{name: fields[name] for name in names if name in fields})
