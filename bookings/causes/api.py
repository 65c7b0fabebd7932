"""Serve the API for an event's cause, its sponsors, and its other income and expenses."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.causes import editing
from bookings.causes import models as causes
from bookings.causes.entries import add_entry, undo_entry
from bookings.causes.models import LedgerEntry, Sponsor
from bookings.causes.progress import progress_of
from bookings.events.access import public_event, staff_event
from bookings.events.models import Event
from bookings.events.movements import Method
from core.accounts.models import user_of
from core.api.parsing import LineField, validated_body
from core.pictures.api import PictureSerializer, store_sent_picture
from core.ui.links import absolute
from core.venues.models import Role


class SponsorSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    name = LineField(max_length=causes.NAME_LENGTH)
    logo_url = serializers.SerializerMethodField()

    def get_logo_url(self, sponsor: Sponsor) -> str | None:
        if not sponsor.logo:
            return None
        return absolute(self.context["request"], reverse("picture", args=[sponsor.logo]))


class NewCauseSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=causes.NAME_LENGTH, help_text="Who the night is for.")
    about = serializers.CharField(max_length=causes.ABOUT_LENGTH, allow_blank=True, default="")
    goal = serializers.IntegerField(
        min_value=0, max_value=causes.MAX_AMOUNT, allow_null=True, default=None
    )


class CauseSerializer(serializers.Serializer[Any]):
    cause = NewCauseSerializer(allow_null=True)
    received = serializers.IntegerField(allow_null=True, help_text="Null if there is no cause.")
    sponsors = SponsorSerializer(many=True)


class LedgerEntrySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid", help_text="Made by the client, to repeat safely.")
    what = LineField(max_length=causes.WHAT_LENGTH)
    amount = serializers.IntegerField(
        min_value=-causes.MAX_AMOUNT,
        max_value=causes.MAX_AMOUNT,
        help_text="In minor units. An expense is below zero.",
    )
    method = serializers.ChoiceField(Method.values, default=Method.OTHER.value)
    at = serializers.DateTimeField(read_only=True)


def _cause_response(request: Request, event: Event) -> Response:
    event.refresh_from_db()
    progress = progress_of(event)
    shown = {
        "cause": progress and progress.cause,
        "received": progress and progress.received,
        "sponsors": event.sponsors.all(),
    }
    return Response(CauseSerializer(shown, context={"request": request}).data)


def _sponsor_response(request: Request, sponsor: Sponsor, status: int = 200) -> Response:
    return Response(SponsorSerializer(sponsor, context={"request": request}).data, status)


def _staff_sponsor(request: Request, event_id: UUID, sponsor_id: UUID) -> Sponsor:
    return get_object_or_404(staff_event(request, event_id, Role.MANAGER).sponsors, pk=sponsor_id)


class EventCause(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="An event's cause and sponsors", responses=CauseSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _cause_response(request, public_event(request, event_id))

    @extend_schema(summary="Set the cause", request=NewCauseSerializer, responses=CauseSerializer)
    def put(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        editing.set_cause(event, **validated_body(NewCauseSerializer, request), by=user_of(request))
        return _cause_response(request, event)

    @extend_schema(summary="Remove the cause", responses={204: None})
    def delete(self, request: Request, event_id: UUID) -> Response:
        editing.remove_cause(staff_event(request, event_id, Role.MANAGER), by=user_of(request))
        return Response(status=204)


class Sponsors(APIView):
    @extend_schema(
        summary="Add a sponsor", request=SponsorSerializer, responses={201: SponsorSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Add a sponsor. A name that the event has already gets that sponsor."""
        event = staff_event(request, event_id, Role.MANAGER)
        name = validated_body(SponsorSerializer, request)["name"]
        sponsor = editing.add_sponsor(event, name, by=user_of(request))
        return _sponsor_response(request, sponsor, 201)


class OneSponsor(APIView):
    @extend_schema(
        summary="Rename a sponsor", request=SponsorSerializer, responses=SponsorSerializer
    )
    def put(self, request: Request, event_id: UUID, sponsor_id: UUID) -> Response:
        sponsor = _staff_sponsor(request, event_id, sponsor_id)
        name = validated_body(SponsorSerializer, request)["name"]
        editing.change_sponsor(sponsor, name, sponsor.logo, by=user_of(request))
        return _sponsor_response(request, sponsor)

    @extend_schema(summary="Remove a sponsor", responses={204: None})
    def delete(self, request: Request, event_id: UUID, sponsor_id: UUID) -> Response:
        sponsor = _staff_sponsor(request, event_id, sponsor_id)
        editing.remove_sponsor(sponsor.event, sponsor.pk, by=user_of(request))
        return Response(status=204)


class SponsorLogo(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Set a sponsor's logo", request=PictureSerializer, responses=SponsorSerializer
    )
    def put(self, request: Request, event_id: UUID, sponsor_id: UUID) -> Response:
        sponsor = _staff_sponsor(request, event_id, sponsor_id)
        logo = store_sent_picture(request, causes.LOGO_PIXELS)
        editing.change_sponsor(sponsor, sponsor.name, logo, by=user_of(request))
        return _sponsor_response(request, sponsor)


class Entries(APIView):
    @extend_schema(
        summary="Add other income or an expense",
        request=LedgerEntrySerializer,
        responses={201: LedgerEntrySerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        sent = validated_body(LedgerEntrySerializer, request)
        amount, method = sent["amount"], Method(sent["method"])
        entry = add_entry(event, amount, sent["what"], method, id=sent["uid"], by=user_of(request))
        return Response(LedgerEntrySerializer(entry).data, 201)


class UndoEntry(APIView):
    @extend_schema(
        summary="Undo income or an expense", request=None, responses=LedgerEntrySerializer
    )
    def post(self, request: Request, event_id: UUID, line_id: UUID) -> Response:
        """Add the entry that undoes this one. A repeat changes nothing."""
        event = staff_event(request, event_id, Role.MANAGER)
        entry = get_object_or_404(LedgerEntry, event=event, uid=line_id)
        return Response(LedgerEntrySerializer(undo_entry(entry, by=user_of(request))).data)


EVENT = "events/<uuid:event_id>/"
urlpatterns = [
    path(f"{EVENT}cause/", EventCause.as_view()),
    path(f"{EVENT}sponsors/", Sponsors.as_view()),
    path(f"{EVENT}sponsors/<uuid:sponsor_id>/", OneSponsor.as_view()),
    path(f"{EVENT}sponsors/<uuid:sponsor_id>/logo/", SponsorLogo.as_view()),
    path(f"{EVENT}ledger/lines/", Entries.as_view()),
    path(f"{EVENT}ledger/lines/<uuid:line_id>/undo/", UndoEntry.as_view()),
]
