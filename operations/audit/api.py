"""This API view lists a venue's audit log."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.pagination import Pages, paginated_response
from core.venues.access import staff_venue
from core.venues.models import Role


class DeedSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    by = serializers.CharField(source="by.label", allow_null=True)
    token = serializers.CharField(allow_null=True, help_text="Its name. Null in the pages.")
    what = serializers.CharField()
    event = serializers.UUIDField(source="event_id", allow_null=True)
    booking = serializers.UUIDField(source="booking_id", allow_null=True)


class Log(APIView):
    pagination_class = Pages

    @extend_schema(summary="What staff did, newest first", responses=DeedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        entries = staff_venue(request, slug, Role.OWNER).deeds.select_related("by").order_by("-pk")
        return paginated_response(request, entries, DeedSerializer)


urlpatterns = [path("venues/<slug:slug>/log/", Log.as_view())]
