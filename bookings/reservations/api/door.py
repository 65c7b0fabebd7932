"""Serve the API for the door: check-in, takings and walk-ins."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations import checkin
from bookings.reservations.api.bookings import TicketSerializer
from bookings.reservations.models import PaidBy, Ticket
from bookings.reservations.renaming import rename_ticket
from bookings.reservations.sales import change_kind, sell_seat
from bookings.reservations.walk_ins import newcomer, returning_players
from core.accounts.models import User, user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.players.models import NAME_LENGTH, Player
from core.refusal import Invalid, Refused
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role


class DoorSerializer(serializers.Serializer[Any]):
    booked, here = serializers.IntegerField(), serializers.IntegerField()
    owing = serializers.IntegerField(help_text="People who are here and have not paid.")
    owed, takings = serializers.IntegerField(), serializers.IntegerField()
    prepaid = serializers.IntegerField(help_text="People who paid by card.")
    to_give_back = serializers.IntegerField(help_text="Takings that pay for nothing.")
    cash = serializers.IntegerField(help_text="The part of the takings that is cash.")


class DoorStepSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    checked_in = serializers.BooleanField()
    paid = serializers.BooleanField(help_text="The seat's price, at the door.")
    free = serializers.BooleanField(help_text="There is nothing to pay.")
    kind = serializers.UUIDField(help_text="Another kind of ticket, for a seat that is not paid.")


class ArrivalSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(required=False, help_text="Someone who has played here.")
    name = LineField(max_length=NAME_LENGTH, required=False, help_text="Or else someone new.")


class WalkInSerializer(ArrivalSerializer):
    ticket = serializers.UUIDField(default=None, help_text="A kind's id. By default, the door's.")


class ReturningSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(source="pk")
    name, nights = serializers.CharField(), serializers.IntegerField()


def who_arrives(request: Request, event: Event) -> Player:
    """Return the player whom the request names, creating her if she is new.

    Call it in the transaction that lets her in.
    """
    fields = validated_body(ArrivalSerializer, request)
    if len(fields) != 1:
        raise Invalid("name", _("Give either a name or a player."))
    if "player" in fields:
        return get_object_or_404(event.venue.players, pk=fields["player"])
    return newcomer(lock_event(event.pk), fields["name"])


def _ticket_response(request: Request, ticket: Ticket, status: int = 200) -> Response:
    ticket.refresh_from_db()
    return Response(TicketSerializer(ticket, context={"request": request}).data, status)


class Door(APIView):
    @extend_schema(summary="The door's count and takings", responses=DoorSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(DoorSerializer(checkin.door_figures(staff_event(request, event_id))).data)


class CheckEveryoneIn(APIView):
    @extend_schema(summary="Check everyone in", request=None, responses=DoorSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id)
        checkin.check_in(checkin.guest_list(event), by=user_of(request))
        return Response(DoorSerializer(checkin.door_figures(event)).data)


class OneTicket(APIView):
    @extend_schema(
        summary="Name a guest, check her in, or mark her paid",
        request=DoorStepSerializer,
        responses=TicketSerializer,
    )
    def patch(self, request: Request, ticket_id: UUID) -> Response:
        ticket = get_for_staff_or_404(
            request, Ticket.objects.with_related(), Role.HOST, pk=ticket_id
        )
        fields = validated_body(DoorStepSerializer, request, partial=True)
        _change_ticket(ticket, fields, user_of(request))
        return _ticket_response(request, ticket)


@transaction.atomic
def _change_ticket(ticket: Ticket, fields: dict[str, Any], by: User) -> None:
    """Make all of the changes that a request asks for, or none."""
    lock_event(ticket.booking.event_id)
    this_ticket = Ticket.objects.filter(pk=ticket.pk)
    ticket = get_object_or_404(this_ticket.with_related())
    if not ticket.booking.is_confirmed and any(map(fields.get, ("checked_in", "paid", "free"))):
        raise Refused("not_confirmed", _("This booking has no seats."))
    if ticket.paid_by == PaidBy.CARD and (fields.get("paid") is False or fields.get("free")):
        raise Refused("paid_by_card", _("This seat was paid by card. Refund it instead."))
    if "name" in fields:
        rename_ticket(ticket, fields["name"], by=by)
    if "kind" in fields:
        if not (kind := ticket.event.ticket_kinds.listed().filter(pk=fields["kind"]).first()):
            raise Invalid("kind", _("That kind of ticket is not on this night’s price list."))
        change_kind(ticket, kind, by=by)
    if "checked_in" in fields:
        (checkin.check_in if fields["checked_in"] else checkin.undo_check_in)(this_ticket, by=by)
    if fields.get("paid"):
        checkin.mark_paid(this_ticket, by=by)
    elif fields.get("free"):
        checkin.give_free(this_ticket, by=by)
    elif "paid" in fields:
        checkin.mark_unpaid(this_ticket, by=by)
    elif "free" in fields:
        checkin.mark_unpaid(this_ticket.filter(paid_by=PaidBy.GIFT), by=by)


class WalkIns(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Returning players whom a name may mean",
        parameters=[OpenApiParameter("name", description="Or its first letters.")],
        responses=ReturningSerializer(many=True),
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        typed = request.GET.get("name", "")[:NAME_LENGTH]
        players = returning_players(staff_event(request, event_id), typed)
        return paginated_response(request, players, ReturningSerializer)

    @extend_schema(
        summary="Let in a walk-in", request=WalkInSerializer, responses={201: TicketSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Admit a walk-in. A seat is added if none is free."""
        event = staff_event(request, event_id)
        kind = validated_body(WalkInSerializer, request)["ticket"]
        with transaction.atomic():
            ticket = sell_seat(event, who_arrives(request, event), kind, by=user_of(request))
        return _ticket_response(request, ticket, 201)
