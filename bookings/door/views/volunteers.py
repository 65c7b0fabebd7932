"""Serve the staff's pages for adding volunteers, and for making and revoking their links."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.door import volunteers as actions
from bookings.door.forms import NewVolunteerForm, VolunteerForm
from bookings.door.models import Volunteer
from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.ui.forms import bind_form, bind_form_for_button, refusals_flashed, refusals_shown_on
from core.ui.links import shareable


@never_cache
@login_required
def volunteers(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the volunteers, or add one and show her link."""
    event = staff_event(request, event_id)
    form = bind_form(NewVolunteerForm, request, event=event)
    if form.is_valid():
        with refusals_shown_on(form):
            name, box = form.cleaned_data["name"], form.cleaned_data["box"]
            added, key = actions.add_volunteer(
                event, name, id=form.request_id, box=box, by=user_of(request)
            )
            if key:
                return _link_page(request, added, key)
            messages.info(request, _("Her link cannot be shown twice. You can make a new one."))
            return redirect("volunteer", event.pk, added.pk)
    listed = event.volunteers.select_related("user")
    context = {"event": event, "venue": event.venue, "form": form, "volunteers": listed}
    return render(request, "door/volunteers.html", context)


@never_cache
@login_required
def volunteer(request: HttpRequest, event_id: UUID, volunteer_id: UUID) -> HttpResponse:
    """Change one volunteer, revoke her link, or make and show a new one."""
    event, by = staff_event(request, event_id), user_of(request)
    found = get_object_or_404(event.volunteers, pk=volunteer_id)
    if "new_link" in request.POST:
        with refusals_flashed(request):
            key = actions.replace_link(found, seen=request.POST["new_link"], by=by)
            return _link_page(request, found, key)
        return redirect("volunteer", event.pk, found.pk)
    if "revoke" in request.POST:
        actions.revoke_link(found, by=by)
        messages.success(request, _("%(name)s’s link no longer works.") % {"name": found.name})
        return redirect("volunteers", event.pk)
    form = bind_form_for_button("save", VolunteerForm, request, volunteer=found)
    if form.is_valid():
        with refusals_shown_on(form):
            sent = form.cleaned_data
            actions.change_volunteer(found, sent["name"], sent["box"], by=by)
            return redirect("volunteers", event.pk)
    context = {"event": event, "venue": event.venue, "form": form, "volunteer": found}
    return render(request, "door/volunteer.html", context)


def _link_page(request: HttpRequest, found: Volunteer, key: str) -> HttpResponse:
    link = shareable(request, actions.link_path(key))
    context = {"event": found.event, "venue": found.venue, "volunteer": found, "link": link}
    return render(request, "door/link.html", context)
