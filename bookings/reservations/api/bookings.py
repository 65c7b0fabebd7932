"""Serve the API for making, changing and cancelling bookings."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import invitation_of, public_event, staff_event
from bookings.events.models import MAX_PARTY, Event
from bookings.reservations import floods
from bookings.reservations.booking import (
    MAX_GUESTS,
    Party,
    accept,
    book,
    cancel,
    reinstate,
    seat_now,
)
from bookings.reservations.checkin import check_in
from bookings.reservations.lookups import whole_booking
from bookings.reservations.models import ANSWER_LENGTH, NOTE_LENGTH, Booking, PaidBy, Status, Ticket
from bookings.reservations.party_changes import resize_party
from bookings.reservations.payment_hooks import CODE_LENGTH, payment_provider
from bookings.reservations.takings import give_back
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import EmailField, LineField, validated_body
from core.limits.networks import network_of
from core.live.stream import stream_path
from core.players.models import NAME_LENGTH
from core.refusal import Invalid, Refused
from core.ui.links import absolute
from core.venues.access import get_for_staff_or_404, is_staff
from core.venues.models import Role

REQUEST_ID = "Idempotency-Key"


class PartySerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    email = EmailField(allow_blank=True, default="", help_text="Only staff may leave it out.")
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
    note = LineField(max_length=NOTE_LENGTH, allow_blank=True, default="", help_text="Staff only.")
    free = serializers.BooleanField(default=False, help_text="Staff only: there is nothing to pay.")
    code = LineField(
        max_length=CODE_LENGTH, allow_blank=True, default="", help_text="A promo code."
    )


class VerdictSerializer(serializers.Serializer[Any]):
    made_up = serializers.ListField(child=serializers.UUIDField(), default=list)
    real = serializers.ListField(child=serializers.UUIDField(), default=list)


class SizeSerializer(serializers.Serializer[Any]):
    seats = serializers.IntegerField(min_value=1, max_value=MAX_PARTY)


class TicketSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    player = serializers.UUIDField(source="player_id")
    name = serializers.CharField(source="player.name")
    url = serializers.SerializerMethodField()
    stream_url = serializers.SerializerMethodField(help_text="Server-sent events, such as `seat`.")
    checked_in = serializers.SerializerMethodField()
    paid = serializers.IntegerField(allow_null=True, help_text="In minor units.")
    paid_by = serializers.ChoiceField(PaidBy.values, help_text="Once it is paid.")

    def get_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], ticket.get_absolute_url())

    def get_stream_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], stream_path("ticket", ticket.key))

    def get_checked_in(self, ticket: Ticket) -> bool:
        return ticket.checked_in_at is not None


class BookingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    seats = serializers.IntegerField()
    status = serializers.ChoiceField(Status.values)
    expires_at = serializers.DateTimeField(allow_null=True, help_text="Of an offer or a hold.")
    answers = serializers.DictField(child=serializers.CharField())
    note = serializers.CharField(allow_blank=True)
    tickets = TicketSerializer(many=True, help_text="The booker's, then her guests'.")


class NewBookingSerializer(BookingSerializer):
    checkout_url = serializers.URLField(required=False, help_text="Where a held party pays.")


def whole_bookings() -> QuerySet[Booking]:
    """Return all bookings, with their events, venues, tickets and players loaded."""
    return Booking.objects.select_related("event__venue").prefetch_related("tickets__player")


def _booking_response(request: Request, booking: Booking, status: int = 200) -> Response:
    fresh = whole_booking(booking.pk)
    return Response(BookingSerializer(fresh, context={"request": request}).data, status)


def staff_booking(request: Request, booking_id: UUID) -> Booking:
    """Return the booking if the user is on its venue's staff, or raise a 404."""
    return get_for_staff_or_404(
        request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id
    )


def _validated_party(event: Event, fields: dict[str, Any], by_staff: bool) -> Party:
    if not fields["email"] and not by_staff:
        raise Invalid("email", _("This field is required."))
    if fields["note"] and not by_staff:
        raise Invalid("note", _("Only staff can add a note."))
    if fields["free"] and not by_staff:
        raise Invalid("free", _("Only staff can give free seats."))
    if fields["code"] and (by_staff or not event.is_paid_first):
        raise Invalid("code", _("A promo code is only for a booking that is paid first."))
    if fields["answers"].keys() - set(event.questions):
        raise Invalid("answers", _("Each key must be one of the event's questions."))
    guests = (*fields["guests"], *[""] * (fields["seats"] - 1 - len(fields["guests"])))
    answers = tuple(fields["answers"].items())
    return Party(fields["name"], fields["email"], guests, answers, fields["note"])


class EventBookings(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(summary="An event's bookings, for staff", responses=BookingSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        if not request.user.is_authenticated:
            raise NotAuthenticated
        bookings = whole_bookings().filter(event=staff_event(request, event_id))
        return paginated_response(request, bookings.order_by("created_at", "pk"), BookingSerializer)

    @extend_schema(
        summary="Book a party",
        parameters=[
            OpenApiParameter(REQUEST_ID, location="header", description="Makes it safe to repeat."),
            OpenApiParameter("invitation", description="Its key, for an event by invitation."),
        ],
        request=PartySerializer,
        responses={201: NewBookingSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Book a party.

        The whole party is seated, or waits (with `waitlist`), or gets 409 `sold_out`.
        """
        event = public_event(request, event_id)
        fields = validated_body(PartySerializer, request)
        by_staff = is_staff(request, event)
        party = _validated_party(event, fields, by_staff)
        if fields["code"]:
            payment_provider().check_code(event, fields["code"], network_of(request), 0)
        booking = book(
            event,
            party,
            request_id=request.headers.get(REQUEST_ID, ""),
            by_staff=by_staff,
            free=fields["free"],
            network="" if by_staff else floods.check_booking_rate(request, fields["email"]),
            waitlist=fields["waitlist"],
            invitation=invitation_of(request, event),
            by=user_of(request) if by_staff else None,
        )
        checkout = booking.awaits_payment and payment_provider().check_out(
            booking, code=fields["code"]
        )
        answer = _booking_response(request, booking, 201)
        if checkout and checkout.url:
            answer.data["checkout_url"] = checkout.url
        return answer


class Suspects(APIView):
    pagination_class = Pages

    @extend_schema(summary="Bookings that may be made up", responses=BookingSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        ids = [each.pk for each in floods.suspects(staff_event(request, event_id))]
        suspects = whole_bookings().filter(pk__in=ids).order_by("created_at", "pk")
        return paginated_response(request, suspects, BookingSerializer)

    @extend_schema(
        summary="Clear or vouch for suspect bookings",
        request=VerdictSerializer,
        responses={204: None},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Say which suspect bookings are made up and which are real.

        Those that are `made_up` are cancelled at once. The `real` are not listed again.
        """
        event, verdict = staff_event(request, event_id), validated_body(VerdictSerializer, request)
        known = set(event.bookings.values_list("pk", flat=True))
        for name in (name for name, ids in verdict.items() if not known.issuperset(ids)):
            raise Invalid(name, _("One of these is not a booking for this night."))
        with transaction.atomic():
            floods.cancel_suspects(event, verdict["made_up"], by=user_of(request))
            floods.vouch_for(event, verdict["real"], by=user_of(request))
        return Response(status=204)


class OneBooking(APIView):
    @extend_schema(summary="A booking", responses=BookingSerializer)
    def get(self, request: Request, booking_id: UUID) -> Response:
        return _booking_response(request, staff_booking(request, booking_id))

    @extend_schema(summary="Resize a party", request=SizeSerializer, responses=BookingSerializer)
    def patch(self, request: Request, booking_id: UUID) -> Response:
        booking = staff_booking(request, booking_id)
        seats = validated_body(SizeSerializer, request, partial=True).get("seats", booking.seats)
        return _booking_response(
            request, resize_party(booking, seats, by_staff=True, by=user_of(request))
        )


class Accept(APIView):
    @extend_schema(summary="Take up an offer", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = accept(staff_booking(request, booking_id), by=user_of(request))
        if not booking.is_confirmed:
            raise Refused("no_offer", _("This booking has no open offer."))
        return _booking_response(request, booking)


class Cancel(APIView):
    @extend_schema(summary="Cancel a booking", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        return _booking_response(
            request, cancel(staff_booking(request, booking_id), by=user_of(request))
        )


class Restore(APIView):
    @extend_schema(summary="Restore a booking", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        return _booking_response(
            request, reinstate(staff_booking(request, booking_id), by=user_of(request))
        )


class SeatNow(APIView):
    @extend_schema(summary="Seat a party out of turn", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        """Seat a party now. Seats are added if too few are free."""
        return _booking_response(
            request, seat_now(staff_booking(request, booking_id), by=user_of(request))
        )


class GiveBack(APIView):
    @extend_schema(summary="Give a party's money back", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        """Record giving back what was taken at the door and now pays for no seat, if anything."""
        booking = staff_booking(request, booking_id)
        give_back(booking, by=user_of(request))
        return _booking_response(request, booking)


class CheckIn(APIView):
    @extend_schema(summary="Check a party in", request=None, responses=BookingSerializer)
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = staff_booking(request, booking_id)
        if not booking.is_confirmed:
            code = "not_confirmed" if booking.is_active else "cancelled"
            raise Refused(code, _("This booking has no seats."))
        check_in(booking.tickets.live(), by=user_of(request))
        return _booking_response(request, booking)
