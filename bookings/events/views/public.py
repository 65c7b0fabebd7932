"""Serve what anyone may see of events, except the page that books one."""

from uuid import UUID

from csp.decorators import csp_replace
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from bookings.events import calendar
from bookings.events.access import public_event
from bookings.events.models import Event
from core.accounts.owner import has_owner
from core.venues.models import Venue


def home(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "events/home.html",
        {"has_owner": has_owner(), "anyone_may_open": settings.ANYONE_MAY_OPEN_VENUES},
    )


def event_calendar(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return calendar.download(request, public_event(request, event_id))


def site_feed(request: HttpRequest) -> HttpResponse:
    events = Event.objects.listed().filter(venue__is_sample=False)
    return calendar.feed(request, events, _("Bunco nights"))


def venue_feed(request: HttpRequest, slug: str) -> HttpResponse:
    venue = _public_venue(slug)
    return calendar.feed(request, Event.objects.listed().filter(venue=venue), venue.name)


@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
@xframe_options_exempt
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a venue's coming events, for a frame on its own website.

    The page has no button and shows nothing private, so any site may frame it.
    """
    return render(request, "events/embed.html", {"venue": _public_venue(slug)})


def _public_venue(slug: str) -> Venue:
    venue = get_object_or_404(Venue, slug=slug)
    if venue.is_private:
        raise Http404
    return venue
