from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.finding import public_event, staff_event
from bookings.reservations.booking import MAX_GUESTS, Party, book, cancel
from bookings.reservations.checkin import check_in
from bookings.reservations.models import Booking, Status, Ticket
from core.api.lists import Pages, listed
from core.api.parsing import LineField, checked
from core.players.models import NAME_LENGTH
from core.refusal import Refused
from core.ui.links import absolute
from core.venues.access import find, is_staff
from core.venues.models import Role

REQUEST_ID = "Idempotency-Key"


class PartySerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    email = serializers.EmailField(max_length=254)
    guests = serializers.ListField(
        child=LineField(max_length=NAME_LENGTH), max_length=MAX_GUESTS, default=list
    )


class TicketSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    url = serializers.SerializerMethodField()
    checked_in = serializers.SerializerMethodField()

    def get_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], ticket.get_absolute_url())

    def get_checked_in(self, ticket: Ticket) -> bool:
        return ticket.checked_in_at is not None


class BookingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    email = serializers.EmailField()
    seats = serializers.IntegerField()
    status = serializers.ChoiceField(Status.values)
    tickets = TicketSerializer(many=True, help_text="The booker's, then her guests'.")


def _bookings() -> QuerySet[Booking]:
    return Booking.objects.select_related("event__venue").prefetch_related("tickets__player")


def _answer(request: Request, booking: Booking, status: int = 200) -> Response:
    fresh = _bookings().get(pk=booking.pk)
    return Response(BookingSerializer(fresh, context={"request": request}).data, status)


def _staff_booking(request: Request, booking_id: UUID) -> Booking:
    return find(request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id)


class EventBookings(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(summary="An event's bookings, for staff", responses=BookingSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        if not request.user.is_authenticated:
            raise NotAuthenticated
        bookings = _bookings().filter(event=staff_event(request, event_id))
        return listed(
            request,
            bookings.order_by("created_at", "pk"),
            lambda page: BookingSerializer(page, many=True, context={"request": request}).data,
        )

    @extend_schema(
        summary="Book a party",
        parameters=[
            OpenApiParameter(REQUEST_ID, location="header", description="Makes it safe to repeat.")
        ],
        request=PartySerializer,
        responses={201: BookingSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """The whole party is seated, or the answer is 409 `sold_out`."""
        event = public_event(request, event_id)
        fields = checked(PartySerializer, request)
        booking = book(
            event,
            Party(fields["name"], fields["email"].lower(), tuple(fields["guests"])),
            request_id=request.headers.get(REQUEST_ID, ""),
            by_staff=is_staff(request, event.venue),
        )
        return _answer(request, booking, 201)


class OneBooking(APIView):
    @extend_schema(summary="A booking", responses=BookingSerializer)
    def get(self, request: Request, booking_id: UUID) -> Response:
        return _answer(request, _staff_booking(request, booking_id))


class Cancel(APIView):
    @extend_schema(summary="Cancel a booking", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        return _answer(request, cancel(_staff_booking(request, booking_id)))


class CheckIn(APIView):
    @extend_schema(summary="Check a party in", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = _staff_booking(request, booking_id)
        if not booking.is_live:
            raise Refused("cancelled", _("This booking was cancelled."))
        check_in(booking.tickets.all())
        return _answer(request, booking)


urlpatterns = [
    path("events/<uuid:event_id>/bookings/", EventBookings.as_view()),
    path("bookings/<uuid:booking_id>/", OneBooking.as_view()),
    path("bookings/<uuid:booking_id>/cancel/", Cancel.as_view()),
    path("bookings/<uuid:booking_id>/check-in/", CheckIn.as_view()),
]
