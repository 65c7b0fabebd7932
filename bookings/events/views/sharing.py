"""Serve what helps a night get around: its short address, and the picture for its link."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bookings.events.access import public_event
from bookings.events.models import Event
from bookings.events.pictures import preview_card
from core.limits.networks import network_of
from core.limits.rates import WRONG_TABLE_CODES
from core.refusal import TooMany


def short_address(request: HttpRequest, code: str) -> HttpResponse:
    """Lead to the night that has this code, in any case of letters.

    A night that this visitor may not see answers as a wrong code does, and counts as one.
    """
    network = network_of(request)
    try:
        WRONG_TABLE_CODES.check(network)
        try:
            event = public_event(request, _id_for(code))
        except Http404:
            WRONG_TABLE_CODES.spend(network)
            raise
    except TooMany as refusal:
        return render(request, "events/too_many.html", {"reason": refusal.reason}, status=429)
    query = request.GET.urlencode()
    return redirect(f"{event.get_absolute_url()}?{query}".removesuffix("?"))


def _id_for(code: str) -> UUID:
    if found := Event.objects.filter(short_code=code.upper()).values_list("pk", flat=True).first():
        return found
    raise Http404


def preview_picture(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = public_event(request, event_id)
    return preview_card(event).response(seconds=3600)
