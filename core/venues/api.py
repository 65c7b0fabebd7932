from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.parsing import LineField, checked
from core.ui.links import absolute
from core.venues.models import ADDRESS_LENGTH, NAME_LENGTH, SLUG_LENGTH, Venue
from core.venues.opening import open_venue


class VenueSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.SerializerMethodField()
    name = LineField(max_length=NAME_LENGTH)
    slug = serializers.SlugField(max_length=SLUG_LENGTH)
    time_zone = serializers.CharField(max_length=64, help_text="Such as America/Chicago.")
    currency = serializers.CharField(max_length=3, help_text="An ISO 4217 code.")
    address = LineField(max_length=ADDRESS_LENGTH, required=False, allow_blank=True)

    private = serializers.BooleanField(source="is_private", default=False, help_text="A home club.")

    def get_url(self, venue: Venue) -> str:
        return absolute(self.context["request"], venue.get_absolute_url())


class Venues(APIView):
    @extend_schema(
        summary="Open a venue", request=VenueSerializer, responses={201: VenueSerializer}
    )
    def post(self, request: Request) -> Response:
        venue = open_venue(Venue(**checked(VenueSerializer, request)), by=user_of(request))
        return Response(VenueSerializer(venue, context={"request": request}).data, 201)


urlpatterns = [path("venues/", Venues.as_view())]
