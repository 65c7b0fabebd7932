"""Serve the API for listing, making, changing and cancelling events."""

from typing import Any
from uuid import UUID

from django.core.validators import URLValidator
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events import models as events
from bookings.events.access import public_event, staff_event
from bookings.events.capacity import occupancy_of_each
from bookings.events.copying import copy_event
from bookings.events.models import Admission, Event, Status, Visibility
from bookings.events.plan import WINDOW, Plan
from bookings.events.planning import cancel_event, change_fields, plan_event, restore_event
from bookings.events.questions import CHOICE_LENGTH, MAX_CHOICES, check_options
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, InstantField, LineField, ListField, validated_body
from core.pictures.api import PictureSerializer, store_sent_picture
from core.ui.decor import Decor
from core.ui.links import absolute
from core.venues.access import is_staff, public_venue_or_404, staff_venue
from core.venues.models import ADDRESS_LENGTH, Role

OPTIONAL_TEXT: dict[str, Any] = {"required": False, "allow_blank": True}
LINK = {**OPTIONAL_TEXT, "max_length": events.URL_LENGTH}
MINUTES: dict[str, Any] = {
    "min_value": 1,
    "max_value": events.MOST_MINUTES,
    "required": False,
    "allow_null": True,
}
WEB_ONLY = [URLValidator(["http", "https"])]


class QuestionOptionsSerializer(serializers.Serializer[Any]):
    required = serializers.BooleanField(required=False)  # type: ignore[assignment]
    choices = ListField(
        child=LineField(max_length=CHOICE_LENGTH), max_length=MAX_CHOICES, required=False
    )
    each_guest = serializers.BooleanField(required=False, help_text="Ask it for each seat.")


class PlanSerializer(serializers.Serializer[Any]):
    title = LineField(max_length=events.TITLE_LENGTH)
    description = serializers.CharField(
        max_length=events.DESCRIPTION_LENGTH, help_text="Markdown.", **OPTIONAL_TEXT
    )
    seats = serializers.IntegerField(min_value=1, max_value=events.MAX_SEATS)
    published = serializers.BooleanField()
    theme = LineField(max_length=events.THEME_LENGTH, **OPTIONAL_TEXT)
    decor = serializers.ChoiceField(Decor.values, help_text="A drawn theme.", **OPTIONAL_TEXT)
    doors_minutes = serializers.IntegerField(help_text="Before the start.", **MINUTES)
    length_minutes = serializers.IntegerField(help_text="From the start.", **MINUTES)
    address = LineField(max_length=ADDRESS_LENGTH, help_text="If not the venue's.", **OPTIONAL_TEXT)
    min_age = serializers.IntegerField(min_value=1, max_value=99, required=False, allow_null=True)
    visibility = serializers.ChoiceField(Visibility.values, required=False)
    booking_opens_at = InstantField(required=False, allow_null=True)
    booking_closes_at = InstantField(required=False, allow_null=True)
    booking_url = serializers.CharField(
        validators=WEB_ONLY, help_text="If booked elsewhere.", **LINK
    )
    largest_party = serializers.IntegerField(
        min_value=1, max_value=events.MAX_PARTY, required=False
    )
    questions = ListField(
        child=LineField(max_length=events.QUESTION_LENGTH),
        max_length=events.MAX_QUESTIONS,
        required=False,
    )
    question_options = DictField(
        child=QuestionOptionsSerializer(), required=False, help_text="By the question's text."
    )
    entry = serializers.ChoiceField(Admission.values, required=False)
    price = serializers.IntegerField(
        min_value=0, max_value=events.MAX_PRICE, required=False, help_text="In minor units."
    )
    pay_url = serializers.CharField(validators=WEB_ONLY, **LINK)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Check a new event's options. A change is checked against what is stored by then."""
        if not self.partial:
            check_options(attrs.get("questions", ()), attrs.get("question_options", {}))
        return attrs


class EventSerializer(PlanSerializer):
    id = serializers.UUIDField(read_only=True)
    url = serializers.URLField(read_only=True)
    short_url = serializers.URLField(read_only=True, help_text="It leads to `url`.")
    calendar_url = serializers.URLField(read_only=True)
    picture_url = serializers.URLField(read_only=True, allow_null=True)
    starts_at = InstantField()
    seats_left = serializers.IntegerField(read_only=True)
    currency = serializers.CharField(read_only=True, help_text="Of its price, takings and prizes.")
    cancelled = serializers.BooleanField(read_only=True)
    series = serializers.UUIDField(read_only=True, allow_null=True)


class NoteSerializer(serializers.Serializer[Any]):
    note = LineField(max_length=events.NOTE_LENGTH, allow_blank=True, default="")


AS_STORED = sorted(PlanSerializer().fields.keys() - {"published", *WINDOW})


def describe(request: Request, shown: list[Event]) -> list[dict[str, object]]:
    """Return each event as the API shows it."""
    return [
        {
            "id": event.pk,
            "url": absolute(request, event.get_absolute_url()),
            "short_url": absolute(request, event.short_path),
            "calendar_url": absolute(request, reverse("event_calendar", args=[event.pk])),
            "picture_url": (
                absolute(request, reverse("picture", args=[event.picture]))
                if event.picture
                else None
            ),
            **{name: getattr(event, name) for name in AS_STORED},
            **{
                name: (instant := getattr(event, name)) and event.venue.local(instant).isoformat()
                for name in ("starts_at", *WINDOW)
            },
            "seats_left": occupancy.left,
            "currency": event.currency,
            "published": not event.is_draft,
            "cancelled": event.is_cancelled,
            "series": event.series_id,
        }
        for event, occupancy in zip(shown, occupancy_of_each(shown), strict=True)
    ]


def _event_response(request: Request, event: Event, status: int = 200) -> Response:
    return Response(describe(request, [event])[0], status)


def with_status(fields: dict[str, Any]) -> dict[str, Any]:
    """Replace the API's `published` field with a plan's `status`, and return the fields."""
    if "published" in fields:
        fields["status"] = Status.PUBLISHED if fields.pop("published") else Status.DRAFT
    return fields


class VenueEvents(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(
        summary="Coming events, soonest first",
        parameters=[OpenApiParameter("past", bool, description="Earlier ones, latest first.")],
        responses=EventSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        """List a venue's events.

        Its staff also see those that are drafts, cancelled or not public.
        """
        venue = public_venue_or_404(request, slug)
        every = Event.objects.filter(venue=venue).select_related("venue")
        shown = every.coming()
        if request.GET.get("past") == "true":
            shown = every.exclude(pk__in=shown.values("pk")).order_by("-starts_at", "pk")
        shown = shown if is_staff(request, venue) else shown.listed().not_cancelled()
        return paginated_response(request, shown, lambda page: describe(request, page))

    @extend_schema(
        summary="Make an event", request=EventSerializer, responses={201: EventSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.MANAGER)
        plan = Plan(**with_status(validated_body(EventSerializer, request)))
        event = plan_event(venue, plan, by=user_of(request))
        return _event_response(request, event, 201)


class OneEvent(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="An event", responses=EventSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _event_response(request, public_event(request, event_id))

    @extend_schema(summary="Change an event", request=EventSerializer, responses=EventSerializer)
    def patch(self, request: Request, event_id: UUID) -> Response:
        """Change an event. A new time or address is mailed to everyone who booked."""
        event = staff_event(request, event_id, Role.MANAGER)
        fields = with_status(validated_body(EventSerializer, request, partial=True))
        return _event_response(request, change_fields(event, fields, by=user_of(request)))


class Picture(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Set an event's picture", request=PictureSerializer, responses=EventSerializer
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        name = store_sent_picture(request, events.PICTURE_PIXELS)
        return _event_response(
            request, change_fields(event, {"picture": name}, by=user_of(request))
        )

    @extend_schema(summary="Remove an event's picture", responses={200: EventSerializer})
    def delete(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        return _event_response(request, change_fields(event, {"picture": ""}, by=user_of(request)))


class Copy(APIView):
    @extend_schema(
        summary="Copy an event as a draft", request=None, responses={201: EventSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        request_id = request.headers.get("Idempotency-Key", "")
        copy = copy_event(event, request_id=request_id, by=user_of(request))
        return _event_response(request, copy, 201)


class Cancel(APIView):
    @extend_schema(summary="Cancel an event", request=NoteSerializer, responses=EventSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        note = validated_body(NoteSerializer, request)["note"]
        return _event_response(request, cancel_event(event, note, by=user_of(request)))


class Restore(APIView):
    @extend_schema(summary="Put a cancelled event back on", request=None, responses=EventSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        return _event_response(request, restore_event(event, by=user_of(request)))
