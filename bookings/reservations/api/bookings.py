"""Serve the API for making, changing and cancelling bookings."""

import threading
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import invitation_of, public_event, staff_event
from bookings.events.models import MAX_PARTY, MAX_PRICE, Event
from bookings.products.models import MAX_EXTRAS, MAX_QUANTITY
from bookings.reservations import floods
from bookings.reservations.answers import check_answers
from bookings.reservations.bills import bill_of
from bookings.reservations.booking import accept, book, cancel, reinstate, seat_now
from bookings.reservations.checkin import check_in
from bookings.reservations.lookups import whole_booking, with_party
from bookings.reservations.models import ANSWER_LENGTH, NOTE_LENGTH, Booking, PaidBy, Status, Ticket
from bookings.reservations.orders import Order
from bookings.reservations.party import MAX_GUESTS, Party
from bookings.reservations.party_changes import resize_party
from bookings.reservations.payment_hooks import CODE_LENGTH, payment_provider
from bookings.reservations.takings import give_back
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, EmailField, LineField, ListField, validated_body
from core.limits.networks import network_of
from core.live.stream import stream_path
from core.players.models import NAME_LENGTH
from core.refusal import Invalid, Refused
from core.ui.links import absolute
from core.venues.access import get_for_staff_or_404, is_staff
from core.venues.models import Role

REQUEST_ID = "Idempotency-Key"


class QuantitiesField(DictField):
    """This field takes quantities by the ids of extras, and leaves out those that are zero."""

    def __init__(self, **options: Any) -> None:
        quantity = serializers.IntegerField(min_value=0, max_value=MAX_QUANTITY)
        super().__init__(child=quantity, default=dict, help_text="Quantities, by id.", **options)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and len(data) > MAX_EXTRAS:
            reason = _("An order can have at most %(most)s different extras.")
            raise serializers.ValidationError(reason % {"most": MAX_EXTRAS})
        quantities, ids = super().to_internal_value(data), serializers.UUIDField()
        return dict(sorted((ids.run_validation(pk), n) for pk, n in quantities.items() if n))


class PartySerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    email = EmailField(allow_blank=True, default="", help_text="Only staff may leave it out.")
    guests = ListField(child=LineField(max_length=NAME_LENGTH), max_length=MAX_GUESTS, default=list)
    seats = serializers.IntegerField(
        min_value=1, max_value=MAX_PARTY, default=1, help_text="If some guests have no name yet."
    )
    answers = DictField(
        child=LineField(max_length=ANSWER_LENGTH, allow_blank=True),
        default=dict,
        help_text="By the text of the event's questions.",
    )
    guest_answers = ListField(
        child=DictField(child=LineField(max_length=ANSWER_LENGTH, allow_blank=True)),
        max_length=MAX_PARTY,
        default=list,
        help_text="To the questions for each guest: the booker's answers, then her guests'.",
    )
    waitlist = serializers.BooleanField(default=False, help_text="Wait if there is no room.")
    note = LineField(max_length=NOTE_LENGTH, allow_blank=True, default="", help_text="Staff only.")
    free = serializers.BooleanField(default=False, help_text="Staff only: there is nothing to pay.")
    code = LineField(
        max_length=CODE_LENGTH, allow_blank=True, default="", help_text="A promo code."
    )
    ticket = serializers.UUIDField(
        allow_null=True, default=None, help_text="A kind's id. By default, the first on sale."
    )
    extras = QuantitiesField()
    donation = serializers.IntegerField(
        min_value=0, max_value=MAX_PRICE, default=0, help_text="A gift, in minor units."
    )


class VerdictSerializer(serializers.Serializer[Any]):
    made_up = ListField(child=serializers.UUIDField(), default=list)
    real = ListField(child=serializers.UUIDField(), default=list)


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
    paid_elsewhere = serializers.IntegerField(
        allow_null=True, help_text="In minor units, if an imported list said how much."
    )
    table = serializers.CharField(allow_blank=True, help_text="As an imported list gave it.")
    answers = DictField(
        child=serializers.CharField(), help_text="To the questions that are asked of each guest."
    )

    def get_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], ticket.get_absolute_url())

    def get_stream_url(self, ticket: Ticket) -> str:
        return absolute(self.context["request"], stream_path("ticket", ticket.key))

    def get_checked_in(self, ticket: Ticket) -> bool:
        return ticket.checked_in_at is not None


class BillLineSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(
        source="purchase.pk", allow_null=True, help_text="A purchase's id. Seats have none."
    )
    name, quantity = serializers.CharField(), serializers.IntegerField()
    amount, due = serializers.IntegerField(), serializers.IntegerField()


class BillSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField(help_text="In minor units.")
    due = serializers.SerializerMethodField(help_text="What is left to pay, unless it has ended.")
    lines = serializers.SerializerMethodField(help_text="Its tickets, extras and gift.")

    def get_due(self, booking: Booking) -> int:
        is_on = booking.has_open_bill and not booking.event.is_cancelled
        return booking.owed if is_on else 0

    @extend_schema_field(BillLineSerializer(many=True))
    def get_lines(self, booking: Booking) -> Any:
        return [_BILL_LINE.to_representation(each) for each in bill_of(booking)]


_BILL_LINE = BillLineSerializer()  # Making a serializer copies its fields, so bookings share one.


class BookingSerializer(BillSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    seats = serializers.IntegerField()
    status = serializers.ChoiceField([each for each in Status.values if each != Status.SUPPORTER])
    expires_at = serializers.DateTimeField(allow_null=True, help_text="Of an offer or a hold.")
    answers = DictField(child=serializers.CharField())
    note = serializers.CharField(allow_blank=True)
    tickets = TicketSerializer(many=True, help_text="The booker's, then her guests'.")


class NewBookingSerializer(BookingSerializer):
    checkout_url = serializers.URLField(required=False, help_text="Where a held party pays.")


class _Reused(threading.local):
    """Making a serializer copies all its fields, so each thread keeps one for a rush."""

    def __init__(self) -> None:
        self.context: dict[str, Any] = {}
        self.serializer = BookingSerializer(context=self.context)


_reused = _Reused()


def whole_bookings() -> QuerySet[Booking]:
    """Return all bookings, with their events, venues, tickets, players and purchases loaded."""
    bookings = Booking.objects.select_related("event__venue")
    return bookings.prefetch_related("tickets__player", "tickets__kind", "purchases")


def _booking_response(request: Request, booking: Booking) -> Response:
    """Answer with the booking as it is now stored."""
    return Response(_serialized(request, whole_booking(booking.pk)))


def _serialized(request: Request, booking: Booking | None) -> dict[str, Any]:
    _reused.context["request"] = request
    try:
        return _reused.serializer.to_representation(booking)
    finally:
        _reused.context.clear()


def staff_booking(request: Request, booking_id: UUID) -> Booking:
    """Return the booking if the user is on its venue's staff, or raise a 404."""
    bookings = Booking.objects.select_related("event__venue").exclude(status=Status.SUPPORTER)
    return get_for_staff_or_404(request, bookings, Role.HOST, pk=booking_id)


def staff_bill(request: Request, booking_id: UUID) -> Booking:
    """Do `staff_booking` for a route about money, which finds a supporter too."""
    bookings = Booking.objects.select_related("event__venue")
    return get_for_staff_or_404(request, bookings, Role.HOST, pk=booking_id)


def _validated_party(event: Event, fields: dict[str, Any], by_staff: bool) -> Party:
    if not fields["email"] and not by_staff:
        raise Invalid("email", _("This field is required."))
    if fields["note"] and not by_staff:
        raise Invalid("note", _("Only staff can add a note."))
    if fields["free"] and not by_staff:
        raise Invalid("free", _("Only staff can give free seats."))
    if fields["code"] and not event.has_prices:
        raise Invalid("code", _("This night is free, so it takes no promo code."))
    guests = (*fields["guests"], *[""] * (fields["seats"] - 1 - len(fields["guests"])))
    answers = tuple(fields["answers"].items())
    order = Order(fields["ticket"], tuple(fields["extras"].items()), fields["donation"])
    theirs = tuple(tuple(each.items()) for each in fields["guest_answers"])
    party = Party(fields["name"], fields["email"], guests, answers, fields["note"], order, theirs)
    check_answers(event, party, by_staff=by_staff)
    return party


class EventBookings(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(summary="An event's bookings, for staff", responses=BookingSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        if not request.user.is_authenticated:
            raise NotAuthenticated
        bookings = whole_bookings().filter(event=staff_event(request, event_id), seats__gt=0)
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
            code=fields["code"],
        )
        if not booking.awaits_payment:
            return Response(_serialized(request, with_party(booking)), 201)
        checkout = payment_provider().check_out(booking, code=fields["code"])
        link = {"checkout_url": checkout.url} if checkout and checkout.url else {}
        return Response(_serialized(request, whole_booking(booking.pk)) | link, 201)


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
        """Record giving back what was taken at the door and now pays for nothing, if anything."""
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
