"""These API views open and change venues, and retry their failing jobs."""

from typing import Any

from django.core.validators import URLValidator
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.outbox import runner
from core.pictures.api import PictureSerializer, store_sent_picture
from core.ui.links import absolute
from core.ui.locales import LOCALE_LENGTH, USUAL_LOCALE
from core.venues.access import staff_venue, venues_of
from core.venues.models import (
    ABOUT_LENGTH,
    ADDRESS_LENGTH,
    LOGO_PIXELS,
    NAME_LENGTH,
    PHONE_LENGTH,
    SLUG_LENGTH,
    WEBSITE_LENGTH,
    Accent,
    Role,
    Venue,
    is_a_phone_number,
)
from core.venues.opening import check_may_open, open_venue
from core.venues.retrying import retry_failing_jobs
from core.venues.settings_changes import change_settings

OPTIONAL: dict[str, Any] = {"required": False, "allow_blank": True}


class SettingsSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    time_zone = serializers.CharField(max_length=64, help_text="Such as America/Chicago.")
    currency = serializers.CharField(max_length=3, help_text="An ISO 4217 code.")
    locale = serializers.CharField(
        max_length=LOCALE_LENGTH, default=USUAL_LOCALE, help_text="Of dates, times and money."
    )
    address = LineField(max_length=ADDRESS_LENGTH, required=False, allow_blank=True)
    accent = serializers.ChoiceField(Accent.values, required=False)
    about = serializers.CharField(max_length=ABOUT_LENGTH, help_text="Markdown.", **OPTIONAL)
    phone = LineField(max_length=PHONE_LENGTH, validators=[is_a_phone_number], **OPTIONAL)
    website = serializers.CharField(
        max_length=WEBSITE_LENGTH, validators=[URLValidator(["http", "https"])], **OPTIONAL
    )
    private = serializers.BooleanField(source="is_private", default=False, help_text="A home club.")


class VenueSerializer(SettingsSerializer):
    id = serializers.UUIDField(read_only=True)
    slug = serializers.SlugField(max_length=SLUG_LENGTH)
    url = serializers.SerializerMethodField()
    logo_url = serializers.SerializerMethodField()

    def get_url(self, venue: Venue) -> str:
        return absolute(self.context["request"], venue.get_absolute_url())

    def get_logo_url(self, venue: Venue) -> str | None:
        if not venue.logo:
            return None
        return absolute(self.context["request"], reverse("picture", args=[venue.logo]))


class FailureSerializer(serializers.Serializer[Any]):
    job = serializers.CharField(source="name")
    attempts = serializers.IntegerField()
    error = serializers.CharField(source="last_error")
    next_try_at = serializers.DateTimeField(source="due_at", allow_null=True)


def _venue_response(request: Request, venue: Venue, status: int = 200) -> Response:
    return Response(VenueSerializer(venue, context={"request": request}).data, status)


def _save_settings(request: Request, venue: Venue, **fields: object) -> Response:
    change_settings(venue, fields, by=user_of(request))
    venue.refresh_from_db()
    return _venue_response(request, venue)


class Venues(APIView):
    pagination_class = Pages

    @extend_schema(summary="The venues where you are staff", responses=VenueSerializer(many=True))
    def get(self, request: Request) -> Response:
        return paginated_response(request, venues_of(user_of(request)), VenueSerializer)

    @extend_schema(
        summary="Open a venue", request=VenueSerializer, responses={201: VenueSerializer}
    )
    def post(self, request: Request) -> Response:
        check_may_open(user_of(request))
        venue = open_venue(Venue(**validated_body(VenueSerializer, request)), by=user_of(request))
        return _venue_response(request, venue, 201)


class OneVenue(APIView):
    @extend_schema(summary="A venue", responses=VenueSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _venue_response(request, staff_venue(request, slug))

    @extend_schema(
        summary="Change a venue's settings", request=SettingsSerializer, responses=VenueSerializer
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Change the settings that are named.

        With a new time zone, each event keeps its time on the clock. That, or a new address, is
        mailed to everyone who booked. With a new currency, each event keeps the one that it has.
        """
        venue = staff_venue(request, slug, Role.OWNER)
        return _save_settings(
            request, venue, **validated_body(SettingsSerializer, request, partial=True)
        )


class Logo(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Set the logo", request=PictureSerializer, responses=VenueSerializer)
    def put(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.OWNER)
        return _save_settings(request, venue, logo=store_sent_picture(request, LOGO_PIXELS))

    @extend_schema(summary="Remove the logo", responses={200: VenueSerializer})
    def delete(self, request: Request, slug: str) -> Response:
        return _save_settings(request, staff_venue(request, slug, Role.OWNER), logo="")


class Failures(APIView):
    pagination_class = Pages

    @extend_schema(summary="Work that keeps failing", responses=FailureSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return paginated_response(
            request, runner.failing_jobs(staff_venue(request, slug).pk), FailureSerializer
        )


class Retry(APIView):
    @extend_schema(summary="Retry failing work", request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        retry_failing_jobs(staff_venue(request, slug), by=user_of(request))
        return Response(status=204)
