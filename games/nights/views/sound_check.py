"""Serves the host's button that tests the bell."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.ui.forms import refusals_flashed
from games.nights.hosting.sound_check import ring_test_bell


@login_required
@require_POST
def test_bell(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Test the bell, and go back to the console, or to the door before the night has started."""
    event = staff_event(request, event_id)
    with refusals_flashed(request):
        ring_test_bell(event, by=user_of(request))
        text = _("The bell rang on every open phone, pad and screen. Tap any that stayed silent.")
        messages.success(request, text)
    return redirect("console" if event.booking_closed else "manage_event", event_id)
