"""Serves the API for the change log, late entries, the prop, and undoing an entry in any round."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import ListField, validated_body
from core.audit.models import ready_to_read
from core.refusal import Invalid
from games.nights.access import night_to_correct, table_to_correct
from games.nights.display.labels import entry_label
from games.nights.hosting.corrections import undo_entry
from games.nights.hosting.holders import name_holder_of
from games.nights.hosting.late_entries import accept_late, drop_late, waiting_entries
from games.nights.house.props import BUNCOS
from games.nights.models import LateEntry

Shape = serializers.Serializer[Any]


class NightChangeSerializer(Shape):
    at, text = serializers.DateTimeField(), serializers.CharField()
    by = serializers.CharField(source="by.label", allow_null=True)


class HolderSerializer(Shape):
    player = serializers.UUIDField()
    of = serializers.CharField(
        default=BUNCOS, help_text="buncos, minis, wipeouts, triples or a named roll’s name."
    )
    first = serializers.BooleanField(default=False, help_text="She had the first, not the last.")


class LateEntrySerializer(Shape):
    id = serializers.UUIDField(source="uid")
    round = serializers.IntegerField(source="round.number")
    table = serializers.IntegerField(source="table.number")
    entry = serializers.JSONField(source="data")
    tapped_at = serializers.DateTimeField()


class LateVerdictSerializer(Shape):
    accept = ListField(child=serializers.UUIDField(), default=list, max_length=1000)
    drop = ListField(child=serializers.UUIDField(), default=list, max_length=1000)


class LateOutcomeSerializer(Shape):
    refused = ListField(child=serializers.CharField(), help_text="Why some could not.")


class CountedEntrySerializer(Shape):
    id, text = serializers.UUIDField(), serializers.CharField()


class Record(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="What hosts did to a night, newest first",
        responses=NightChangeSerializer(many=True),
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        changes = night_to_correct(request, event_id).changes.order_by("-pk")
        return paginated_response(
            request,
            changes,
            lambda page: NightChangeSerializer(ready_to_read(page), many=True).data,
        )


class Prop(APIView):
    @extend_schema(
        summary="Name who had the last, or the first, of a roll",
        request=HolderSerializer,
        responses={204: None},
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        entrants = night_to_correct(request, event_id).entrants
        fields = validated_body(HolderSerializer, request)
        holder = get_object_or_404(entrants, player=fields["player"])
        is_last = not fields["first"]
        name_holder_of(holder, fields["of"], is_last=is_last, by=user_of(request))
        return Response(status=204)


class Late(APIView):
    pagination_class = Pages

    @extend_schema(summary="Entries that came late", responses=LateEntrySerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        waiting = waiting_entries(night_to_correct(request, event_id))
        return paginated_response(
            request, waiting.select_related("round", "table"), LateEntrySerializer
        )

    @extend_schema(
        summary="Count or drop late entries",
        request=LateVerdictSerializer,
        responses=LateOutcomeSerializer,
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        night, host = night_to_correct(request, event_id), user_of(request)
        verdict, refused = validated_body(LateVerdictSerializer, request), []
        accepted, dropped = set(verdict["accept"]), set(verdict["drop"])
        if accepted & dropped:
            raise Invalid("drop", _("An entry cannot be both counted and dropped."))
        known = set(LateEntry.objects.filter(round__night=night).values_list("uid", flat=True))
        for name in (name for name, ids in verdict.items() if not known.issuperset(ids)):
            raise Invalid(name, _("One of these is not a late entry of this night."))
        named = waiting_entries(night).filter(uid__in=accepted | dropped)
        by_table = named.select_related("round", "table").order_by("round", "table")
        with transaction.atomic():
            for (round_, table), group in groupby(by_table, lambda each: (each.round, each.table)):
                ids = {each.pk: each.uid in accepted for each in group}
                counted = {pk for pk, counts in ids.items() if counts}
                refused += accept_late(round_, table.number, counted, by=host)
                drop_late(round_, table.number, ids.keys() - counted, by=host)
        return Response({"refused": refused})


class TableEntries(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="A table's entries in one round", responses=CountedEntrySerializer(many=True)
    )
    def get(self, request: Request, event_id: UUID, round: int, number: int) -> Response:
        table = table_to_correct(request, event_id, round, number)
        lines = [{"id": each.id, "text": entry_label(table, each.entry)} for each in table.lines]
        return paginated_response(request, lines, CountedEntrySerializer)


class OneEntry(APIView):
    @extend_schema(summary="Undo an entry", responses={204: None})
    def delete(
        self, request: Request, event_id: UUID, round: int, number: int, entry_id: UUID
    ) -> Response:
        round_ = table_to_correct(request, event_id, round, number).room.round
        undo_entry(round_, number, entry_id, by=user_of(request))
        return Response(status=204)
