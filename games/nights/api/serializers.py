"""Defines the API's requests and responses. The rules library checks rules and entries itself."""

from typing import Any

from rest_framework import serializers

from core.api.parsing import DictField, ListField
from games.nights.hosting.starting import Players
from games.nights.models import Night
from games.nights.play.taps import TableCommand
from games.nights.storage.entries import UNDO
from games.rules.house import MAX_SETS, MAX_TARGETS
from games.rules.movement.moves import Parties
from games.rules.presets import BAR, PRESETS
from games.rules.seating import OddNumbers
from games.rules.table import Phase, Way

TABLE_ENTRY_TYPES = (
    "roll",
    "tally",
    "totals",
    "roll_off",
    "confirm",
    UNDO,
    *(call.value for call in TableCommand),
)
Shape = serializers.Serializer[Any]


def _numbers(**options: Any) -> ListField:
    return ListField(child=serializers.IntegerField(), **options)


class NamedRollSerializer(Shape):
    name, dice = serializers.CharField(), _numbers()
    unless_bunco = serializers.BooleanField(required=False)


class RulesSerializer(Shape):
    """A preset, and any settings that differ from it."""

    preset = serializers.ChoiceField(list(PRESETS))

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, example in BAR.rules.settings().items():
            match example:
                case bool():
                    fields[name] = serializers.BooleanField(required=False)
                case int():
                    fields[name] = serializers.IntegerField(required=False)
                case []:
                    fields[name] = ListField(child=NamedRollSerializer(), required=False)
                case list():
                    fields[name] = _numbers(required=False)
                case _:
                    choices = [choice.value for choice in type(getattr(BAR.rules, name))]
                    fields[name] = serializers.ChoiceField(choices, required=False)
        return fields


class StartSerializer(Shape):
    players = serializers.ChoiceField([each.value for each in Players])
    odd_numbers = serializers.ChoiceField(
        [each.value for each in OddNumbers], required=False, help_text="By default, the preset's."
    )
    parties = serializers.ChoiceField([each.value for each in Parties], default=Parties.MIXED.value)
    not_playing = ListField(
        child=serializers.UUIDField(), default=list, help_text="Players who only host."
    )


class FinishSerializer(Shape):
    leave_out = serializers.BooleanField(default=False, help_text="Drop the round in play.")


class RoundSerializer(Shape):
    round = serializers.IntegerField(min_value=1, max_value=MAX_SETS * MAX_TARGETS)


class SeenSerializer(RoundSerializer):
    round_id = serializers.UUIDField(required=False, allow_null=True)
    version = serializers.IntegerField(
        min_value=0, required=False, help_text="The table's, so that no later entry is overlooked."
    )


class TapSerializer(RoundSerializer):
    id = serializers.UUIDField(help_text="Made by the client. A repeated id changes nothing.")
    round_id = serializers.UUIDField(required=False, allow_null=True)
    type = serializers.ChoiceField(TABLE_ENTRY_TYPES)
    undoes = serializers.UUIDField(required=False, help_text="undo: the entry's id.")
    undone_by = serializers.UUIDField(
        required=False,
        help_text="The id of this entry's undo, if it is already waiting to be sent.",
    )
    on_screen = serializers.BooleanField(default=False, help_text="roll, roll_off: the site rolls.")
    waited = serializers.IntegerField(
        min_value=0, max_value=10**8, default=0, help_text="Seconds since it was tapped."
    )
    phone = serializers.UUIDField(
        required=False, help_text="Makes this phone the scorekeeper's, unless another took over."
    )
    phone_seat = serializers.IntegerField(min_value=1, max_value=4, required=False, allow_null=True)


class EntrySerializer(TapSerializer):
    dice = _numbers(required=False, help_text="roll: three faces. roll_off: one for each team.")
    score = serializers.JSONField(
        required=False,
        help_text="tally: one, two, mini, bunco, wipeout or named. totals: both scores.",
    )
    team = serializers.IntegerField(required=False, help_text="tally of one or two.")
    seat = serializers.IntegerField(required=False, help_text="tally of any other roll.")
    buncos = _numbers(required=False, help_text="totals: seats 1 to 4.")
    minis = _numbers(required=False, help_text="totals: seats 1 to 4.")
    wipeouts = _numbers(required=False, help_text="totals: seats 1 to 4.")
    named = DictField(
        child=_numbers(), required=False, help_text="totals: seats 1 to 4, by each roll's name."
    )
    name = serializers.CharField(required=False, help_text="tally of a named roll.")
    grabbed = _numbers(required=False, help_text="roll, tally: the dice that each team grabbed.")
    winner = serializers.IntegerField(required=False, help_text="roll_off, in place of dice.")


class StateSerializer(Shape):
    status = serializers.ChoiceField(Night.Status.values)
    round = serializers.IntegerField(help_text="Counts on across sets.")
    round_id = serializers.UUIDField(allow_null=True)
    rounds = serializers.IntegerField()
    target = serializers.IntegerField(allow_null=True)
    started = serializers.BooleanField(help_text="Whether the starting bell has rung.")
    bell = serializers.BooleanField()


class SeatSerializer(Shape):
    name = serializers.CharField()


class TableSerializer(StateSerializer):
    number = serializers.IntegerField()
    key = serializers.CharField()
    code = serializers.CharField(help_text="To type at /join/.")
    url = serializers.URLField()
    stream_url = serializers.URLField(
        help_text="Server-sent events: hello, table, bell, night, ping."
    )
    entries_url = serializers.URLField()
    seats = ListField(child=SeatSerializer(allow_null=True), help_text="null is a ghost.")
    score = _numbers()
    way = serializers.ChoiceField([each.value for each in Way], allow_null=True)
    phase = serializers.ChoiceField([each.value for each in Phase])
    winner = serializers.IntegerField(
        allow_null=True, help_text="Who wins if the round closes now."
    )


class NightSerializer(StateSerializer):
    screen_url = serializers.URLField()
    tables = TableSerializer(many=True)
    sitting_out = SeatSerializer(many=True)
