"""Serve the API for importing a guest list."""

from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.models import MAX_SEATS
from bookings.rosters.importing import import_guests
from bookings.rosters.matching import Match, compare
from bookings.rosters.reading import read_roster
from core.accounts.models import user_of
from core.api.parsing import validated_body
from core.refusal import Invalid
from core.sheets.limits import MAX_BYTES


class GuestListSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV, TSV, XLSX, XLS, ODS, or a name on each line.")
    preview = serializers.BooleanField(default=False, help_text="Only say what would be read.")
    mail = serializers.BooleanField(default=False, help_text="Send new people their tickets.")
    cancel_unlisted = serializers.BooleanField(
        default=False, help_text="Those of an earlier import who are not in this one."
    )


class ListedPartySerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="entry.row")
    name = serializers.CharField(source="entry.name")
    email = serializers.CharField(source="entry.email", allow_blank=True)
    seats = serializers.IntegerField(source="entry.seats")
    match = serializers.SerializerMethodField(help_text="new, returning or booked.")

    def get_match(self, match: Match) -> str:
        return "booked" if match.ticket else "returning" if match.player else "new"


class SkippedRowSerializer(serializers.Serializer[Any]):
    row, why = serializers.IntegerField(), serializers.CharField()


class GuestImportSerializer(serializers.Serializer[Any]):
    parties = ListedPartySerializer(many=True)
    skipped = SkippedRowSerializer(many=True)
    unlisted = serializers.ListField(child=serializers.UUIDField(), help_text="Bookings' ids.")


class GuestList(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Import a guest list",
        request=GuestListSerializer,
        responses={200: GuestImportSerializer, 201: GuestImportSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Import a guest list. Nobody is added twice. Seats are added if the guests do not fit."""
        event, fields = staff_event(request, event_id), validated_body(GuestListSerializer, request)
        roster = read_roster(fields["file"].read(MAX_BYTES + 1))
        if roster.seats > MAX_SEATS:
            reason = _("A night can have at most %(most)s seats.") % {"most": MAX_SEATS}
            raise Invalid("file", reason)
        comparison = compare(event, roster.entries)
        unlisted = [each.pk for each in comparison.unlisted]
        if not fields["preview"]:
            cancelling = unlisted if fields["cancel_unlisted"] else []
            import_guests(
                event,
                roster.entries,
                cancelling=cancelling,
                mail=fields["mail"],
                by=user_of(request),
            )
        body = {"parties": comparison.matches, "skipped": roster.skipped, "unlisted": unlisted}
        return Response(GuestImportSerializer(body).data, 200 if fields["preview"] else 201)


urlpatterns = [path("events/<uuid:event_id>/guest-list/", GuestList.as_view())]
