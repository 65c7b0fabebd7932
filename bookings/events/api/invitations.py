"""Serve the API for an event's invitations."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.inviting import invite, withdraw_invitation
from bookings.events.models import Invitation
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import EmailField, LineField, validated_body
from core.players.models import NAME_LENGTH
from core.refusal import Invalid, Refused
from core.ui.links import absolute
from core.venues.models import Role


class InvitationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(read_only=True)
    url = serializers.SerializerMethodField()
    name = LineField(max_length=NAME_LENGTH, allow_blank=True, default="")
    email = EmailField(allow_blank=True, default="", help_text="It is mailed here.")

    def get_url(self, invitation: Invitation) -> str:
        return absolute(self.context["request"], invitation.get_absolute_url())


class Invitations(APIView):
    pagination_class = Pages

    @extend_schema(summary="An event's invitations", responses=InvitationSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        invitations = staff_event(request, event_id, Role.MANAGER).invitations.order_by("pk")
        return paginated_response(request, invitations, InvitationSerializer)

    @extend_schema(
        summary="Invite someone",
        request=InvitationSerializer,
        responses={201: InvitationSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        fields = validated_body(InvitationSerializer, request)
        if not any(fields.values()):
            raise Invalid("name", _("Give a name, an email, or both."))
        made = invite(event, [(fields["name"], fields["email"])], by=user_of(request))
        if not made:
            raise Refused("already_invited", _("She has an invitation already."))
        return Response(InvitationSerializer(made[0], context={"request": request}).data, 201)


class OneInvitation(APIView):
    @extend_schema(summary="Withdraw an invitation", responses={204: None})
    def delete(self, request: Request, event_id: UUID, invitation: str) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        found = get_object_or_404(event.invitations, key=invitation)
        withdraw_invitation(found, by=user_of(request))
        return Response(status=204)
