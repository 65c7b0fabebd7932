"""These API views serve a venue's figures and an event's ledger."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField
from core.refusal import Invalid
from core.venues.access import staff_venue
from core.venues.models import Role
from league.reports.figures import night_figures
from league.reports.ledger import ledger_of
from league.reports.lines import Kind
from league.reports.treasurer import report_of
from league.reports.views.report import DatesForm


class NightFiguresSerializer(serializers.Serializer[Any]):
    event, day, title = serializers.UUIDField(), serializers.DateField(), serializers.CharField()
    seats, booked, came, no_shows, new, returning, prizes = (
        serializers.IntegerField() for _each in range(7)
    )
    takings, prize_money = (
        serializers.IntegerField(help_text="In minor units.") for _each in range(2)
    )
    currency = serializers.CharField(help_text="Of this night's amounts.")
    is_scored = serializers.BooleanField(help_text="False if it is listed only for its money.")


class Report(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Each night that a venue played or took money for, in figures",
        parameters=[
            OpenApiParameter(name, description="A date, included.") for name in ("since", "until")
        ],
        responses=NightFiguresSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        venue, form = (
            staff_venue(request, slug, Role.MANAGER),
            DatesForm(request.GET),
        )
        for name, errors in form.errors.items():
            raise Invalid(name, " ".join(map(str, errors)))
        nights = night_figures(venue, *form.dates)
        return paginated_response(
            request, nights, lambda page: NightFiguresSerializer(page, many=True).data
        )


class MovementSerializer(serializers.Serializer[Any]):
    what, method = serializers.CharField(), serializers.CharField()
    amount = serializers.IntegerField(help_text="In minor units. It is in no total.")
    at, by = serializers.DateTimeField(allow_null=True), serializers.CharField(allow_blank=True)


class LedgerLineSerializer(serializers.Serializer[Any]):
    kind, name, what = (
        serializers.ChoiceField(Kind.values),
        serializers.CharField(),
        serializers.CharField(),
    )
    amount = serializers.IntegerField(help_text="In minor units. What goes out is below zero.")
    owed = serializers.IntegerField(help_text="It has yet to go out, and so is in no total.")
    at, payment = serializers.DateTimeField(allow_null=True), serializers.UUIDField(allow_null=True)
    by = serializers.CharField(allow_blank=True, help_text="The member of staff who moved it.")
    method = serializers.CharField(allow_blank=True, help_text="card, cash, check or other.")
    in_cash = serializers.IntegerField(help_text="What it put into the cash box, or took out.")
    fee = serializers.IntegerField(allow_null=True, help_text="Stripe's, once it is known.")
    disputed = serializers.IntegerField(help_text="What the buyer's bank has taken back.")
    movements = MovementSerializer(many=True, help_text="For a prize: each time its cash moved.")


class PotAccountSerializer(serializers.Serializer[Any]):
    stakes = serializers.IntegerField(help_text="With `short`, it is `prizes + unwon + left`.")
    prizes = serializers.IntegerField(help_text="From the pot, whether won or yet to be settled.")
    unwon = serializers.IntegerField(help_text="Prizes for which nobody qualified.")
    left, short = serializers.IntegerField(), serializers.IntegerField()
    outside = serializers.IntegerField(help_text="Fixed amounts that the pot does not pay.")
    to_collect = serializers.IntegerField(
        help_text="Handed over, but no longer hers. It is taken off `to_kitty` until it is back."
    )
    to_kitty = serializers.IntegerField(help_text="Below zero if it comes out of the kitty.")


class LedgerSerializer(serializers.Serializer[Any]):
    totals = DictField(child=serializers.IntegerField(), help_text="By kind.")
    net, owed = serializers.IntegerField(), serializers.IntegerField()
    cash_box = serializers.IntegerField(help_text="The cash that should be in the box now.")
    fees = serializers.IntegerField(help_text="Stripe's fees. They are not taken off `net`.")
    fees_unknown = serializers.IntegerField(help_text="How many payments' fees are not in `fees`.")
    disputed = serializers.IntegerField(help_text="Taken back by banks. It is not taken off `net`.")
    after_stripe = serializers.IntegerField(help_text="`net`, less `fees` and `disputed`.")
    lines = LedgerLineSerializer(many=True)
    pot = PotAccountSerializer(allow_null=True, help_text="Null until a staked night is awarded.")


class EventLedger(APIView):
    @extend_schema(summary="An event's ledger", responses=LedgerSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(
            LedgerSerializer(ledger_of(staff_event(request, event_id, Role.MANAGER))).data
        )


class PartSerializer(serializers.Serializer[Any]):
    name, amount = serializers.CharField(), serializers.IntegerField(help_text="In minor units.")


class SumSerializer(PartSerializer):
    key, parts = serializers.CharField(), PartSerializer(many=True)


class OwingOrThankedSerializer(serializers.Serializer[Any]):
    name, what = serializers.CharField(), serializers.CharField()
    amount, email = serializers.IntegerField(allow_null=True), serializers.CharField()


class TreasurersReportSerializer(serializers.Serializer[Any]):
    came_in, owed = serializers.IntegerField(), serializers.IntegerField()
    raised = serializers.IntegerField(help_text="The same as the ledger's `net`.")
    by_source, by_method, went_out = (SumSerializer(many=True) for _each in range(3))
    owing, givers, sponsors, donors = (OwingOrThankedSerializer(many=True) for _each in range(4))
    volunteers = OwingOrThankedSerializer(many=True)


class TreasurersReport(APIView):
    @extend_schema(summary="What an event raised", responses=TreasurersReportSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        report = report_of(staff_event(request, event_id, Role.MANAGER))
        return Response(TreasurersReportSerializer(report).data)


urlpatterns = [
    path("venues/<slug:slug>/report/", Report.as_view()),
    path("events/<uuid:event_id>/ledger/", EventLedger.as_view()),
    path("events/<uuid:event_id>/raised/", TreasurersReport.as_view()),
]
