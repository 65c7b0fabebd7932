"""Serve the API for importing a guest list."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import MAX_SEATS
from bookings.rosters.changes import ChangeKind, changes_in
from bookings.rosters.importing import import_guests
from bookings.rosters.matching import Match, compare
from bookings.rosters.parameters import HELP, sheet_named
from bookings.rosters.reading import checked_roster, kinds_of_column, read_guest_list
from bookings.rosters.remembering import recall, remember, usual_sheet
from bookings.rosters.serializers import SheetChoicesSerializer, choices_sent
from core.accounts.models import user_of
from core.api.parsing import ListField, validated_body
from core.refusal import Invalid
from core.sheets.limits import MAX_BYTES
from core.sheets.reading import read_sheets


class GuestListSerializer(SheetChoicesSerializer):
    file = serializers.FileField(
        help_text="CSV, TSV, XLSX, XLS, ODS, vCards, or a name on each line."
    )
    preview = serializers.BooleanField(default=False, help_text="Only say what would be read.")
    mail = serializers.BooleanField(default=False, help_text="Send new people their tickets.")
    cancel_unlisted = serializers.BooleanField(
        default=False, help_text="Those of an earlier import who are not in this one."
    )
    repeats = serializers.BooleanField(default=None, allow_null=True, help_text=HELP["repeats"])
    paid = serializers.BooleanField(
        default=None, allow_null=True, help_text="Everyone on the list has paid elsewhere."
    )
    again = ListField(
        child=serializers.IntegerField(),
        default=list,
        help_text="The row of someone to add again, although she gave up her seat here.",
    )


class ListedPartySerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="entry.row")
    name = serializers.CharField(source="entry.name")
    email = serializers.CharField(source="entry.email", allow_blank=True)
    seats = serializers.IntegerField(source="entry.seats")
    match = serializers.SerializerMethodField(
        help_text="new, returning, booked, or left_out if she gave up her seat here."
    )
    note = serializers.CharField(source="entry.note", allow_blank=True)
    booked_twice = ListField(
        child=serializers.CharField(), help_text="Her guests who also have a booking."
    )
    looks_like = serializers.CharField(allow_blank=True, help_text="A booker with a like name.")

    def get_match(self, match: Match) -> str:
        if match.why_gone:
            return "left_out"
        return "booked" if match.ticket else "returning" if match.player else "new"


class SkippedRowSerializer(serializers.Serializer[Any]):
    row, why = serializers.IntegerField(), serializers.CharField()


class GuestChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField([each.value for each in ChangeKind], source="kind")
    name, text = serializers.CharField(), serializers.CharField()


class GuestImportSerializer(serializers.Serializer[Any]):
    parties = ListedPartySerializer(many=True)
    skipped = SkippedRowSerializer(many=True)
    unlisted = ListField(child=serializers.UUIDField(), help_text="Bookings' ids.")
    changes = GuestChangeSerializer(many=True)
    header = serializers.IntegerField(help_text="The row of headings, or 0. A title may be above.")


class GuestList(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Import a guest list",
        request=GuestListSerializer,
        responses={200: GuestImportSerializer, 201: GuestImportSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Import a guest list. Nobody is added twice. Seats are added if the guests do not fit.

        A 400 for `column` says that the file can be read in two ways, and how to choose one.
        """
        event, fields = staff_event(request, event_id), validated_body(GuestListSerializer, request)
        sheets = read_sheets(fields["file"].read(MAX_BYTES + 1))
        at = sheet_named(sheets, fields["sheet"]) if fields["sheet"] else usual_sheet(event, sheets)
        choices = choices_sent(fields, dict(kinds_of_column(event.questions)))
        choices = choices.over(recall(event, sheets[at]).choices)
        reading = read_guest_list(sheets[at], choices, event.questions)
        roster = checked_roster(reading)
        if roster.seats > MAX_SEATS:
            reason = _("A night can have at most %(most)s seats.") % {"most": MAX_SEATS}
            raise Invalid("file", reason)
        again = [at for at, each in enumerate(roster.entries) if each.row in fields["again"]]
        with transaction.atomic():
            event = event if fields["preview"] else lock_event(event.pk)
            comparison = compare(event, roster.entries, restoring=again, skipped=roster.skipped)
            unlisted = [each.pk for each in comparison.unlisted]
            gone = {*unlisted, *(each.pk for each in comparison.unlisted_guests)}
            cancelling = gone if fields["cancel_unlisted"] else set()
            body = {
                "parties": comparison.matches,
                "skipped": roster.skipped,
                "unlisted": unlisted,
                "changes": changes_in(event, comparison, cancelling),
                "header": reading.layout.header,
            }
            if not fields["preview"]:
                remember(event, sheets[at], reading, mail=fields["mail"])
                import_guests(
                    event,
                    roster.entries,
                    cancelling=cancelling,
                    restoring=again,
                    skipped=roster.skipped,
                    mail=fields["mail"],
                    by=user_of(request),
                )
        return Response(GuestImportSerializer(body).data, 200 if fields["preview"] else 201)


urlpatterns = [path("events/<uuid:event_id>/guest-list/", GuestList.as_view())]
