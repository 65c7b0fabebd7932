from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.lists import Pages, listed
from core.refusal import Invalid
from core.venues.access import staff_venue
from core.venues.models import Role
from league.reports.figures import night_figures
from league.reports.views import DatesForm


class NightFiguresSerializer(serializers.Serializer[Any]):
    event, day, title = serializers.UUIDField(), serializers.DateField(), serializers.CharField()
    seats, booked, came, no_shows, new, returning, prizes = (
        serializers.IntegerField() for _each in range(7)
    )
    takings, prize_money = (
        serializers.IntegerField(help_text="In minor units.") for _each in range(2)
    )


class Report(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Each night that a venue played, in figures",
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
        return listed(request, nights, lambda page: NightFiguresSerializer(page, many=True).data)


urlpatterns = [path("venues/<slug:slug>/report/", Report.as_view())]
