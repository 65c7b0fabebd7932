"""These API views manage a venue's webhooks and list their deliveries."""

from typing import Any
from uuid import UUID

from django.core.validators import URLValidator
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import validated_body
from core.crypto import decrypt
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role
from core.webhooks.endpoints import add_endpoint, remove_endpoint, resume, send_test
from core.webhooks.models import URL_LENGTH, Endpoint


class WebhookSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.CharField(max_length=URL_LENGTH, validators=[URLValidator(["http", "https"])])
    paused_at = serializers.DateTimeField(read_only=True, allow_null=True)


class NewWebhookSerializer(WebhookSerializer):
    secret = serializers.SerializerMethodField(help_text="For checking signatures.")

    def get_secret(self, endpoint: Endpoint) -> str | None:
        return decrypt(endpoint.sealed_secret)


class DeliverySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    type = serializers.CharField(source="kind")
    at = serializers.DateTimeField()
    attempts = serializers.IntegerField()
    delivered = serializers.BooleanField()
    answer = serializers.CharField(allow_blank=True, help_text="To the latest try.")


def _endpoint(request: Request, webhook_id: UUID) -> Endpoint:
    return get_for_staff_or_404(
        request, Endpoint.objects.select_related("venue"), Role.OWNER, pk=webhook_id
    )


class Webhooks(APIView):
    pagination_class = Pages

    @extend_schema(summary="A venue's webhooks", responses=WebhookSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        endpoints = staff_venue(request, slug, Role.OWNER).endpoints.order_by("url")
        return paginated_response(request, endpoints, WebhookSerializer)

    @extend_schema(
        summary="Add a webhook", request=WebhookSerializer, responses={201: NewWebhookSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.OWNER)
        endpoint = add_endpoint(
            venue, validated_body(WebhookSerializer, request)["url"], by=user_of(request)
        )
        return Response(NewWebhookSerializer(endpoint).data, 201)


class OneWebhook(APIView):
    @extend_schema(summary="Remove a webhook", responses={204: None})
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        remove_endpoint(_endpoint(request, webhook_id), by=user_of(request))
        return Response(status=204)


class Resuming(APIView):
    @extend_schema(summary="Resume a paused webhook", request=None, responses={204: None})
    def post(self, request: Request, webhook_id: UUID) -> Response:
        resume(_endpoint(request, webhook_id), by=user_of(request))
        return Response(status=204)


class Deliveries(APIView):
    pagination_class = Pages

    @extend_schema(summary="Its deliveries, newest first", responses=DeliverySerializer(many=True))
    def get(self, request: Request, webhook_id: UUID) -> Response:
        deliveries = _endpoint(request, webhook_id).deliveries.order_by("-at", "pk")
        return paginated_response(request, deliveries, DeliverySerializer)

    @extend_schema(summary="Test a webhook", request=None, responses={204: None})
    def post(self, request: Request, webhook_id: UUID) -> Response:
        send_test(_endpoint(request, webhook_id), by=user_of(request))
        return Response(status=204)


urlpatterns = [
    path("venues/<slug:slug>/webhooks/", Webhooks.as_view()),
    path("webhooks/<uuid:webhook_id>/", OneWebhook.as_view()),
    path("webhooks/<uuid:webhook_id>/resume/", Resuming.as_view()),
    path("webhooks/<uuid:webhook_id>/deliveries/", Deliveries.as_view()),
]
