"""This API view lists a venue's audit log."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.pagination import Pages, paginated_response
from core.audit.models import ready_to_read
from core.venues.access import staff_venue
from core.venues.models import Role


class DeedSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    by = serializers.CharField(source="by.label", allow_null=True)
    token = serializers.CharField(allow_null=True, help_text="Its name. Null in the pages.")
    what = serializers.CharField(source="text")
    code = serializers.CharField(allow_blank=True, help_text="The kind of action. Empty if old.")
    event = serializers.UUIDField(source="event_id", allow_null=True)
    booking = serializers.UUIDField(source="booking_id", allow_null=True)


class Log(APIView):
    pagination_class = Pages

    @extend_schema(summary="What staff did, newest first", responses=DeedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        entries = staff_venue(request, slug, Role.OWNER).deeds.order_by("-pk")
        return paginated_response(
            request, entries, lambda page: DeedSerializer(ready_to_read(page), many=True).data
        )
