"""Serve the API for messages from staff to an event's people."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.reservations.api.bookings import REQUEST_ID
from bookings.reservations.emails.staff_messages import audiences_of, send_message
from bookings.reservations.models import MESSAGE_LENGTH, SUBJECT_LENGTH, Audience
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.mail.delivery import mail_is_set_up
from core.refusal import Invalid, Refused


class MessageSerializer(serializers.Serializer[Any]):
    audience = serializers.ChoiceField(Audience.values, default=Audience.BOOKED.value)
    subject = LineField(max_length=SUBJECT_LENGTH)
    body = serializers.CharField(max_length=MESSAGE_LENGTH, help_text="Markdown.")
    recipients = serializers.IntegerField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)


class Messages(APIView):
    pagination_class = Pages

    @extend_schema(summary="What staff have written", responses=MessageSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        messages = staff_event(request, event_id).messages.order_by("-created_at")
        return paginated_response(request, messages, MessageSerializer)

    @extend_schema(
        summary="Write to an event's people",
        parameters=[
            OpenApiParameter(REQUEST_ID, location="header", description="Makes it safe to repeat.")
        ],
        request=MessageSerializer,
        responses={201: MessageSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event, fields = staff_event(request, event_id), validated_body(MessageSerializer, request)
        audience = Audience(fields.pop("audience"))
        if audience not in audiences_of(event):
            raise Invalid("audience", _("They could not book this night."))
        if not mail_is_set_up():
            raise Refused("no_mail", _("This site sends no mail."))
        id = uuid5(event.pk, request.headers.get(REQUEST_ID) or str(uuid4()))
        message = send_message(event, id, audience, **fields, by=user_of(request))
        return Response(MessageSerializer(message).data, 201)
