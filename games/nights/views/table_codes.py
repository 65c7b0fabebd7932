"""Serves the page from which players scan their table's code off the host's screen."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.nights.access import staff_night
from games.nights.storage.room import tables_in_use


@never_cache
@login_required
def table_codes(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the QR code and the short code of every table that is in play."""
    night = staff_night(request, event_id)
    if not night.is_playing:
        return redirect("console", event_id)
    tables = tables_in_use(night.pk, night.round.table_count)
    context = {"event": night.event, "venue": night.venue, "tables": tables}
    return render(request, "nights/table_codes.html", context)
