"""These API views list and change a venue's staff."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import EmailField, validated_body
from core.venues.access import staff_venue
from core.venues.models import Role
from core.venues.staffing import invite, set_role


class StaffSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="user_id", read_only=True)
    email = EmailField(source="user.email")
    role = serializers.ChoiceField(Role.values)


class Staff(APIView):
    pagination_class = Pages

    @extend_schema(summary="A venue's staff", responses=StaffSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        staff = staff_venue(request, slug, Role.OWNER).staff.select_related("user")
        return paginated_response(request, staff.order_by("user__email"), StaffSerializer)

    @extend_schema(
        summary="Add someone to the staff, or change her role",
        request=StaffSerializer,
        responses=StaffSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        venue, fields = (
            staff_venue(request, slug, Role.OWNER),
            validated_body(StaffSerializer, request),
        )
        hers = invite(venue, fields["user"]["email"], Role(fields["role"]), by=user_of(request))
        hers.refresh_from_db()
        return Response(StaffSerializer(hers).data)


class OneOfTheStaff(APIView):
    @extend_schema(summary="Take someone off the staff", responses={204: None})
    def delete(self, request: Request, slug: str, user_id: UUID) -> Response:
        staff = staff_venue(request, slug, Role.OWNER).staff
        set_role(get_object_or_404(staff, user=user_id), None, by=user_of(request))
        return Response(status=204)
