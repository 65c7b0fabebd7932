"""Serve the page where a manager writes a night's questions, and the totals for its caterer."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.planning import change_fields
from bookings.price_lists.question_form import QuestionsForm
from bookings.price_lists.totals import totals_of
from core.accounts.models import user_of
from core.ui.forms import bind_form, refusals_shown_on
from core.venues.models import Role


@never_cache
@login_required
def questions(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    form = bind_form(QuestionsForm, request, event=event)
    if form.is_valid():
        with refusals_shown_on(form):
            change_fields(event, form.changes, by=user_of(request))
            messages.success(request, _("The questions are saved."))
            return redirect("questions", event_id)
    context = {"event": event, "venue": event.venue, "form": form}
    return render(request, "price_lists/questions.html", context)


@never_cache
@login_required
def order_totals(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    context = {"event": event, "venue": event.venue, "totals": totals_of(event)}
    return render(request, "price_lists/totals.html", context)
