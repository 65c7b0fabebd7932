"""Serve the API for a series of events."""

from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.api.events import (
    EventSerializer,
    NoteSerializer,
    PlanSerializer,
    describe,
    with_status,
)
from bookings.events.models import Event, Series
from bookings.events.plan import Plan, check_year
from bookings.events.planning import plan_event
from bookings.events.recurrence import read_rrule
from bookings.events.series import repeat_of, start_series
from bookings.events.series_editing import cancel_this_and_later, change_this_and_later, lock_date
from bookings.events.series_wording import notes_on
from core.accounts.models import user_of
from core.api.parsing import InstantField, ListField, WallTimeField, validated_body
from core.refusal import Invalid, Refused
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role

RRULE: dict[str, Any] = {"max_length": 200, "help_text": "An RRULE: FREQ=WEEKLY;COUNT=3."}


class NewSeriesSerializer(PlanSerializer):
    first = WallTimeField(help_text="On the venue's clock, such as 2027-03-09T19:00.")
    repeat = serializers.CharField(**RRULE)


class LaterDatesSerializer(PlanSerializer):
    starts_at = InstantField(help_text="Of this date.")
    repeat = serializers.CharField(**RRULE)


class SeriesSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    notes = ListField(
        child=serializers.CharField(), help_text="On times and dates that do not exist."
    )
    events = EventSerializer(many=True)


def _series_response(request: Request, series_id: UUID, status: int = 200) -> Response:
    series = Series.objects.select_related("venue").get(pk=series_id)
    dates = describe(request, list(series.events.select_related("venue").order_by("starts_at")))
    return Response({"id": series.pk, "notes": notes_on(series), "events": dates}, status)


def _date_of_a_series(request: Request, event_id: UUID) -> tuple[Event, Series]:
    event = staff_event(request, event_id, Role.MANAGER)
    if event.series is None or event.series_day is None:
        raise Refused("no_series", _("This night is not a date of a series."))
    return event, event.series


class VenueSeries(APIView):
    @extend_schema(
        summary="Make a series", request=NewSeriesSerializer, responses={201: SeriesSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Create a series of events.

        With COUNT or UNTIL, all its events are made at once. A booking window is given for the
        first event.
        """
        venue = staff_venue(request, slug, Role.MANAGER)
        fields = with_status(validated_body(NewSeriesSerializer, request))
        first: datetime = fields.pop("first")
        check_year("first", first)
        repeat = read_rrule(fields.pop("repeat"), first, venue)
        repeat.check()
        starts_at = venue.instant(datetime.combine(next(repeat.days()), first.time()))
        with transaction.atomic():
            event = plan_event(venue, Plan(starts_at=starts_at, **fields), by=user_of(request))
            series = start_series(event, repeat, first.time(), by=user_of(request))
        return _series_response(request, series.pk, 201)


class OneSeries(APIView):
    @extend_schema(summary="A series and its dates", responses=SeriesSerializer)
    def get(self, request: Request, series_id: UUID) -> Response:
        return _series_response(
            request,
            get_for_staff_or_404(request, Series.objects.all(), Role.MANAGER, pk=series_id).pk,
        )


class AndLater(APIView):
    @extend_schema(
        summary="Change a date and all later ones",
        request=LaterDatesSerializer,
        responses=SeriesSerializer,
    )
    def patch(self, request: Request, event_id: UUID) -> Response:
        """Change this date of a series and all later ones.

        Only the fields that are sent change. A booked date that a new `repeat` has no place for
        keeps its day and time.
        """
        event, series = _date_of_a_series(request, event_id)
        fields = with_status(validated_body(LaterDatesSerializer, request, partial=True))
        rule = fields.pop("repeat", None)
        with transaction.atomic():
            event = lock_date(event)
            series.refresh_from_db()
            plan = replace(Plan.of(event), **fields)
            wall = event.venue.wall(plan.starts_at)
            if rule is None and wall.date() != event.local_start.date():
                raise Invalid("repeat", _("To move to another day, say how it repeats from there."))
            repeat = read_rrule(rule, wall, event.venue) if rule else repeat_of(series)
            named = [name for name in fields if name not in ("starts_at", "address")]
            change_this_and_later(event, plan, repeat, named=named, by=user_of(request))
        return _series_response(request, series.pk)


class CancelAndLater(APIView):
    @extend_schema(
        summary="Cancel a date and all later ones",
        request=NoteSerializer,
        responses=SeriesSerializer,
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event, series = _date_of_a_series(request, event_id)
        cancel_this_and_later(
            event, validated_body(NoteSerializer, request)["note"], by=user_of(request)
        )
        return _series_response(request, series.pk)
