"""Serve the API for a night's volunteers and their links."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.door import volunteers
from bookings.door.models import Volunteer
from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.players.models import NAME_LENGTH
from core.ui.links import absolute


class VolunteerChangeSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    box = serializers.UUIDField(
        allow_null=True, default=None, help_text="A cash box to share. With null, she has her own."
    )


class NewVolunteerSerializer(VolunteerChangeSerializer):
    id = serializers.UUIDField(help_text="Made by the client, to repeat safely.")


class VolunteerSerializer(serializers.Serializer[Any]):
    id, name = serializers.UUIDField(), serializers.CharField()
    box = serializers.UUIDField(source="box_id")
    revoked = serializers.BooleanField(source="is_revoked")
    last_day = serializers.DateField(help_text="Of her link, on the venue's clock.")


class VolunteerWithLinkSerializer(VolunteerSerializer):
    url = serializers.SerializerMethodField(help_text="Her link. It is null in a repeat's answer.")

    def get_url(self, _volunteer: Volunteer) -> str | None:
        key = self.context["key"]
        return absolute(self.context["request"], volunteers.link_path(key)) if key else None


def _staff_volunteer(request: Request, event_id: UUID, volunteer_id: UUID) -> Volunteer:
    return get_object_or_404(staff_event(request, event_id).volunteers, pk=volunteer_id)


def _link_response(request: Request, volunteer: Volunteer, key: str) -> Response:
    volunteer.refresh_from_db()
    context = {"request": request, "key": key}
    return Response(VolunteerWithLinkSerializer(volunteer, context=context).data, 201)


class Volunteers(APIView):
    pagination_class = Pages

    @extend_schema(summary="A night's volunteers", responses=VolunteerSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        listed = staff_event(request, event_id).volunteers.select_related("user")
        return paginated_response(request, listed, VolunteerSerializer)

    @extend_schema(
        summary="Add a volunteer",
        request=NewVolunteerSerializer,
        responses={201: VolunteerWithLinkSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Her link is in this answer only, since the site keeps just its hash."""
        event, by = staff_event(request, event_id), user_of(request)
        sent = validated_body(NewVolunteerSerializer, request)
        added, key = volunteers.add_volunteer(event, **sent, by=by)
        return _link_response(request, added, key)


class OneVolunteer(APIView):
    @extend_schema(
        summary="Change a volunteer's name or cash box",
        request=VolunteerChangeSerializer,
        responses=VolunteerSerializer,
    )
    def patch(self, request: Request, event_id: UUID, volunteer_id: UUID) -> Response:
        found = _staff_volunteer(request, event_id, volunteer_id)
        sent = validated_body(VolunteerChangeSerializer, request, partial=True)
        name, box = sent.get("name", found.name), sent.get("box", found.box_id)
        volunteers.change_volunteer(found, name, box, by=user_of(request))
        return Response(VolunteerSerializer(Volunteer.objects.get(pk=found.pk)).data)


class Link(APIView):
    @extend_schema(
        summary="Replace a volunteer's link",
        request=None,
        responses={201: VolunteerWithLinkSerializer},
    )
    def post(self, request: Request, event_id: UUID, volunteer_id: UUID) -> Response:
        found = _staff_volunteer(request, event_id, volunteer_id)
        return _link_response(request, found, volunteers.replace_link(found, by=user_of(request)))

    @extend_schema(summary="Revoke a volunteer's link", responses={204: None})
    def delete(self, request: Request, event_id: UUID, volunteer_id: UUID) -> Response:
        found = _staff_volunteer(request, event_id, volunteer_id)
        volunteers.revoke_link(found, by=user_of(request))
        return Response(status=204)
