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

from bookings.events.finding import invitation_of, public_event, staff_event
from bookings.events.models import MAX_PARTY, Event
from bookings.reservations.booking import MAX_GUESTS, Party, accept, book, cancel
from bookings.reservations.changing import resize
from bookings.reservations.checkin import check_in
from bookings.reservations.models import ANSWER_LENGTH, Booking, Status, Ticket
from core.api.lists import Pages, listed
from core.api.parsing import LineField, checked
from core.players.models import NAME_LENGTH
from core.refusal import Invalid, Refused
from core.ui.links import absolute
from core.venues.access import find, is_staff
from core.venues.models import Role

REQUEST_ID = "Idempotency-Key"


class PartySerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    email = serializers.EmailField(
        max_length=254, allow_blank=True, default="", help_text="Only staff may leave it out."
    )
    guests = serializers.ListField(
        child=LineField(max_length=NAME_LENGTH), max_length=MAX_GUESTS, default=list
    )
    seats = serializers.IntegerField(
        min_value=1, max_value=MAX_PARTY, default=1, help_text="If some guests have no name yet."
    )
    answers = serializers.DictField(
        child=LineField(max_length=ANSWER_LENGTH, allow_blank=True),
        default=dict,
        help_text="By the text of the event's questions.",
    )
    waitlist = serializers.BooleanField(default=False, help_text="Wait if there is no room.")


class SizeSerializer(serializers.Serializer[Any]):
    seats = serializers.IntegerField(min_value=1, max_value=MAX_PARTY)


class TicketSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    url = serializers.SerializerMethodField()
    checked_in = serializers.SerializerMethodField()
    paid = serializers.IntegerField(allow_null=True, help_text="In minor units.")

    def get_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], ticket.get_absolute_url())

    def get_checked_in(self, ticket: Ticket) -> bool:
        return ticket.checked_in_at is not None


class BookingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    seats = serializers.IntegerField()
    status = serializers.ChoiceField(Status.values)
    expires_at = serializers.DateTimeField(allow_null=True, help_text="Of an offer.")
    answers = serializers.DictField(child=serializers.CharField())
    tickets = TicketSerializer(many=True, help_text="The booker's, then her guests'.")


def _bookings() -> QuerySet[Booking]:
    return Booking.objects.select_related("event__venue").prefetch_related("tickets__player")


def _answer(request: Request, booking: Booking, status: int = 200) -> Response:
    fresh = _bookings().get(pk=booking.pk)
    return Response(BookingSerializer(fresh, context={"request": request}).data, status)


def _staff_booking(request: Request, booking_id: UUID) -> Booking:
    return find(request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id)


def _party(event: Event, fields: dict[str, Any], by_staff: bool) -> Party:
    if not fields["email"] and not by_staff:
        raise Invalid("email", _("This field is required."))
    if fields["answers"].keys() - set(event.questions):
        raise Invalid("answers", _("Each key must be one of the event's questions."))
    guests = (*fields["guests"], *[""] * (fields["seats"] - 1 - len(fields["guests"])))
    return Party(fields["name"], fields["email"].lower(), guests, tuple(fields["answers"].items()))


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
            OpenApiParameter(REQUEST_ID, location="header", description="Makes it safe to repeat."),
            OpenApiParameter("invitation", description="Its key, for an event by invitation."),
        ],
        request=PartySerializer,
        responses={201: BookingSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """The whole party is seated, or waits (with `waitlist`), or gets 409 `sold_out`."""
        event = public_event(request, event_id)
        fields = checked(PartySerializer, request)
        by_staff = is_staff(request, event)
        booking = book(
            event,
            _party(event, fields, by_staff),
            request_id=request.headers.get(REQUEST_ID, ""),
            by_staff=by_staff,
            waitlist=fields["waitlist"],
            invitation=invitation_of(request, event),
        )
        return _answer(request, booking, 201)


class OneBooking(APIView):
    @extend_schema(summary="A booking", responses=BookingSerializer)
    def get(self, request: Request, booking_id: UUID) -> Response:
        return _answer(request, _staff_booking(request, booking_id))

    @extend_schema(summary="Resize a party", request=SizeSerializer, responses=BookingSerializer)
    def patch(self, request: Request, booking_id: UUID) -> Response:
        booking = _staff_booking(request, booking_id)
        seats = checked(SizeSerializer, request)["seats"]
        return _answer(request, resize(booking, seats, by_staff=True))


class Accept(APIView):
    @extend_schema(summary="Take up an offer", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = accept(_staff_booking(request, booking_id))
        if not booking.is_live:
            raise Refused("no_offer", _("This booking has no open offer."))
        return _answer(request, booking)


class Cancel(APIView):
    @extend_schema(summary="Cancel a booking", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        return _answer(request, cancel(_staff_booking(request, booking_id)))


class CheckIn(APIView):
    @extend_schema(summary="Check a party in", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = _staff_booking(request, booking_id)
        if not booking.is_live:
            code = "not_confirmed" if booking.is_active else "cancelled"
            raise Refused(code, _("This booking has no seats."))
        check_in(booking.tickets.all())
        return _answer(request, booking)


urlpatterns = [
    path("events/<uuid:event_id>/bookings/", EventBookings.as_view()),
    path("bookings/<uuid:booking_id>/", OneBooking.as_view()),
    path("bookings/<uuid:booking_id>/accept/", Accept.as_view()),
    path("bookings/<uuid:booking_id>/cancel/", Cancel.as_view()),
    path("bookings/<uuid:booking_id>/check-in/", CheckIn.as_view()),
]
