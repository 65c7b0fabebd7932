from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.capacity import fillings
from bookings.events.finding import public_event
from bookings.events.models import DESCRIPTION_LENGTH, MAX_SEATS, TITLE_LENGTH, Event, Status
from bookings.events.planning import Plan, plan_event
from core.api.lists import Pages, listed
from core.api.parsing import InstantField, LineField, checked
from core.ui.links import absolute
from core.venues.access import find, is_staff
from core.venues.models import Role, Venue


class EventSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.URLField(read_only=True)
    calendar_url = serializers.URLField(read_only=True)
    title = LineField(max_length=TITLE_LENGTH)
    description = serializers.CharField(
        max_length=DESCRIPTION_LENGTH, required=False, allow_blank=True, help_text="Markdown."
    )
    starts_at = InstantField()
    seats = serializers.IntegerField(min_value=1, max_value=MAX_SEATS)
    seats_left = serializers.IntegerField(read_only=True)
    published = serializers.BooleanField()


def describe(request: Request, events: list[Event]) -> list[dict[str, object]]:
    return [
        {
            "id": event.pk,
            "url": absolute(request, event.get_absolute_url()),
            "calendar_url": absolute(request, reverse("event_calendar", args=[event.pk])),
            "title": event.title,
            "description": event.description,
            "starts_at": event.venue.local(event.starts_at).isoformat(),
            "seats": event.seats,
            "seats_left": filling.left,
            "published": event.is_published,
        }
        for event, filling in zip(events, fillings(events), strict=True)
    ]


class VenueEvents(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(summary="Coming events, soonest first", responses=EventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The venue's staff also see its drafts."""
        venue = get_object_or_404(Venue, slug=slug)
        events = Event.objects.filter(venue=venue).select_related("venue").coming()
        shown = events if is_staff(request, venue) else events.published()
        return listed(request, shown, lambda page: describe(request, page))

    @extend_schema(
        summary="Make an event", request=EventSerializer, responses={201: EventSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        venue = find(request, Venue.objects.all(), Role.MANAGER, slug=slug)
        fields = checked(EventSerializer, request)
        status = Status.PUBLISHED if fields.pop("published") else Status.DRAFT
        return Response(
            describe(request, [plan_event(venue, Plan(status=status, **fields))])[0], 201
        )


class OneEvent(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="An event", responses=EventSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(describe(request, [public_event(request, event_id)])[0])


urlpatterns = [
    path("venues/<slug:slug>/events/", VenueEvents.as_view()),
    path("events/<uuid:event_id>/", OneEvent.as_view()),
]
