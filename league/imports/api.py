"""These API views import earlier results, and take an import back."""

import dataclasses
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

from bookings.rosters.guessing import read_layout
from bookings.rosters.parameters import sheet_named
from bookings.rosters.serializers import SheetChoicesSerializer, choices_sent
from core.accounts.models import user_of
from core.api.parsing import ListField, validated_body
from core.refusal import Invalid
from core.sheets.limits import MAX_BYTES, Unreadable
from league.imports.dates import Order
from league.imports.forms import LONE_FIGURES
from league.imports.importing import import_results, preview_import, undo_import
from league.imports.layout import CHOICES
from league.imports.models import Batch
from league.imports.nights import GAPS, Answers, Results, Several
from league.imports.reading import (
    RESULTS,
    guess_sheet,
    nothing_found,
    read_results,
    results_sheets,
)
from league.leagues.access import admin_league, get_for_admin_or_404


class SheetSerializer(SheetChoicesSerializer):
    file = serializers.FileField()
    venue = serializers.SlugField(required=False, help_text="Needed if the league has several.")
    preview = serializers.BooleanField(default=False, help_text="Only say what would be read.")
    order = serializers.ChoiceField(Order.values, default="", help_text="For dates such as 1/4/26.")
    since = serializers.DateField(default=None, help_text="When a sheet with no years begins.")
    figure = serializers.ChoiceField(
        [each.value for each in LONE_FIGURES], default="", help_text="What is under each date."
    )
    day = serializers.DateField(default=None, help_text="The first night of a sheet with no dates.")
    every = serializers.ChoiceField(list(GAPS), default="", help_text="For Week 1, Week 2.")
    several = serializers.ChoiceField(
        Several.values, default="", help_text="For several rows of one player and night."
    )
    stranger = ListField(
        child=serializers.CharField(),
        default=list,
        help_text="The name of someone who is not the player that she was matched to.",
    )


class SkippedSerializer(serializers.Serializer[Any]):
    row, why = serializers.IntegerField(), serializers.CharField()


class ImportedNightSerializer(serializers.Serializer[Any]):
    day, players = serializers.DateField(), serializers.IntegerField()
    outcome = serializers.ChoiceField(["new", "replaced", "played_here"])


class ImportedPersonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="entry.name")
    known_at = serializers.SlugField(
        source="player.venue.slug", allow_null=True, help_text="The venue where she has played."
    )
    looks_like = serializers.CharField(allow_blank=True, help_text="A name much like hers.")


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(allow_null=True, help_text="Null for a preview.")
    nights = ImportedNightSerializer(many=True)
    skipped = SkippedSerializer(many=True)
    people = ImportedPersonSerializer(many=True)


def _check_answered(results: Results) -> None:
    questions = {
        "order": _("“%(text)s” could be read more than one way. Say which.")
        % {"text": results.dates.example},
        "since": _("The dates have no year. Say when the sheet begins."),
        "figure": _("Say what the number under each date is."),
        "day": _("The sheet has no dates. Say when its first night was."),
        "every": _("The nights are only numbered. Say how far apart they were."),
        "several": _("%(name)s has several rows for one night. Say whether to add them up.")
        % {"name": results.repeated},
    }
    for name in results.open:
        raise Invalid(name, questions[name])
    if not results.nights and not results.skipped:
        raise Unreadable(nothing_found())


class Imports(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Import earlier results",
        request=SheetSerializer,
        responses={200: ImportSerializer, 201: ImportSerializer},
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """Import a sheet of earlier results.

        A 400 names what the sheet does not say. Names are matched to those who have played.
        """
        league, fields = admin_league(request, league_id), validated_body(SheetSerializer, request)
        venues = list(
            league.venues().filter(slug=fields["venue"]) if "venue" in fields else league.venues()
        )
        if len(venues) != 1:
            raise Invalid("venue", _("Choose one of the league’s venues."))
        sheets = results_sheets(fields["file"].read(MAX_BYTES + 1))
        at = sheet_named(sheets, fields["sheet"]) if fields["sheet"] else guess_sheet(sheets)
        reading = read_layout(sheets[at], RESULTS, choices_sent(fields, dict(CHOICES)))
        reading.check_answered()
        answers = Answers(**{each.name: fields[each.name] for each in dataclasses.fields(Answers)})
        results = read_results(reading.sheet, reading.layout, answers, venues[0].today())
        _check_answered(results)
        preview = preview_import(league, venues[0], results)
        outcomes = dict.fromkeys(preview.replaced, "replaced") | dict.fromkeys(
            preview.played_here, "played_here"
        )
        strangers = [at for at, who in enumerate(results.people) if who.name in fields["stranger"]]
        batch = (
            None
            if fields["preview"]
            else import_results(
                league, venues[0], results, strangers=strangers, by=user_of(request)
            )
        )
        nights = [
            {"day": day, "players": len(cards), "outcome": outcomes.get(day, "new")}
            for day, cards in results.nights.items()
        ]
        body = {"id": batch and batch.pk, "nights": nights, "skipped": results.skipped}
        return Response(
            ImportSerializer({**body, "people": preview.matches}).data, 201 if batch else 200
        )


class OneImport(APIView):
    @extend_schema(summary="Take an import back", responses={204: None})
    def delete(self, request: Request, batch_id: UUID) -> Response:
        undo_import(
            get_for_admin_or_404(request, Batch.objects.all(), pk=batch_id), by=user_of(request)
        )
        return Response(status=204)


urlpatterns = [
    path("leagues/<uuid:league_id>/imports/", Imports.as_view()),
    path("imports/<uuid:batch_id>/", OneImport.as_view()),
]
