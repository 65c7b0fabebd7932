"""Serve the API for a club's members and its rota."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.clubs import membership
from bookings.clubs.access import managed_club, managed_member
from bookings.clubs.hostesses import MOST_ON_THE_ROTA, fill_rota, rota_nights
from bookings.clubs.models import Kind, Member
from bookings.rosters.roster import Listed
from core.accounts.models import User, user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import EmailField, LineField, validated_body
from core.mail.delivery import mail_is_set_up
from core.players.models import NAME_LENGTH
from core.players.names import name_key
from core.refusal import Refused
from core.ui.links import absolute
from core.venues.models import ADDRESS_LENGTH
from core.venues.unsubscribing import has_unsubscribed


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.SerializerMethodField(help_text="Her own link.")
    name = LineField(max_length=NAME_LENGTH)
    email = EmailField(source="player.email", allow_blank=True, required=False)
    address = LineField(max_length=ADDRESS_LENGTH, allow_blank=True, required=False)
    kind = serializers.ChoiceField(Kind.values, default=Kind.REGULAR.value)
    before = serializers.UUIDField(
        write_only=True, required=False, help_text="Moves her up the list, to before this member."
    )

    def get_url(self, member: Member) -> str:
        return absolute(self.context["request"], member.get_absolute_url())


def _member_response(request: Request, member: Member, status: int = 200) -> Response:
    return Response(MemberSerializer(member, context={"request": request}).data, status)


@transaction.atomic
def _apply_changes(member: Member, fields: dict[str, Any], by: User | None) -> Member:
    details = {name: fields[name] for name in ("name", "address", "kind") if name in fields}
    member = membership.change_details(member, details | fields.get("player", {}), by=by)
    if "before" in fields:
        other = get_object_or_404(member.venue.members, pk=fields["before"])
        membership.put_before(member, other, by=by)
    return member


class Members(APIView):
    pagination_class = Pages

    @extend_schema(summary="A club's members, in order", responses=MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        members = managed_club(request, slug).members.select_related("player")
        return paginated_response(request, members, MemberSerializer)

    @extend_schema(
        summary="Add a member", request=MemberSerializer, responses={201: MemberSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        club, fields = managed_club(request, slug), validated_body(MemberSerializer, request)
        entry = Listed(1, fields["name"], fields.get("player", {}).get("email", ""))
        if club.members.filter(player__name_key=name_key(entry.name)).exists():
            reason = _("A member has this name. For someone else, add an initial.")
            raise Refused("already_a_member", reason, field="name")
        with transaction.atomic():
            membership.add_members(club, [entry], Kind(fields["kind"]), by=user_of(request))
            added = club.members.get(player__name_key=name_key(entry.name))
            member = _apply_changes(added, fields, user_of(request))
        return _member_response(request, member, 201)


class OneMember(APIView):
    @extend_schema(summary="Change a member", request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, member_id: UUID) -> Response:
        member = managed_member(request, member_id)
        fields = validated_body(MemberSerializer, request, partial=True)
        return _member_response(request, _apply_changes(member, fields, user_of(request)))


class RenewLink(APIView):
    @extend_schema(summary="Give a member a new link", request=None, responses=MemberSerializer)
    def post(self, request: Request, member_id: UUID) -> Response:
        member = managed_member(request, member_id)
        membership.renew_link(member, by=user_of(request))
        return _member_response(request, member)


class MailLink(APIView):
    @extend_schema(summary="Mail a member her link", request=None, responses={204: None})
    def post(self, request: Request, member_id: UUID) -> Response:
        member = managed_member(request, member_id)
        email = member.player.email
        if not email or not mail_is_set_up() or has_unsubscribed(member.venue, email):
            raise Refused("no_mail", _("No mail can be sent to her."))
        membership.mail_her_link(member, by=user_of(request))
        return Response(status=204)


class FillRota(APIView):
    @extend_schema(summary="Give each night a hostess", request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        club = managed_club(request, slug)
        fill_rota(club, list(rota_nights(club)[:MOST_ON_THE_ROTA]), by=user_of(request))
        return Response(status=204)
