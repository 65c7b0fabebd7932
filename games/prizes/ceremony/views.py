"""Hears that a big screen is open, takes the host's steps, and draws the winners' picture."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from bookings.events.access import public_event, staff_event
from bookings.events.pictures import card_for
from core.accounts.models import user_of
from core.ui.dates import long_date
from core.ui.forms import posted_number, refusals_flashed
from core.venues.access import is_staff
from games.nights.models import Night
from games.nights.storage.queries import nights
from games.prizes.ceremony import progress
from games.prizes.ceremony.picture import winners_lines


@csrf_exempt  # The screen's key is its only credential, and no cookie counts here.
@require_POST
def screen_is_open(request: HttpRequest, key: str) -> HttpResponse:
    progress.note_screen_is_open(get_object_or_404(Night, screen_key=key))
    return HttpResponse(status=204)


@login_required
@require_POST
def ceremony_step(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Go on, go back, or skip the rest of the ceremony."""
    night = get_object_or_404(nights(), event=staff_event(request, event_id))
    if "skip" in request.POST:
        progress.end_ceremony(night, by=user_of(request))
    else:
        steps = -1 if "back" in request.POST else 1
        with refusals_flashed(request):
            seen = posted_number(request, "seen", 0)
            progress.move_ceremony(night, seen, steps, by=user_of(request))
    return redirect("console", event_id)


def winners_picture(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Draw a finished night's winners, by their public names, as a picture to post."""
    event = public_event(request, event_id)
    night = get_object_or_404(nights(), event=event, status=Night.Status.FINISHED)
    if progress.is_holding_back(night) and not is_staff(request, event):
        raise Http404
    where = f"{event.venue.name} · {long_date(event.local_start.date(), event.venue)}"
    card = card_for(event, _("Our winners"), *winners_lines(night), where)
    return card.response()
