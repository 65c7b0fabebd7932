"""Serve the staff's pages for counting each cash box against its takings."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.door.cash_boxes import contents_of, contents_of_boxes, count_box, set_starting_cash
from bookings.door.forms import CountForm, StartingCashForm
from bookings.events.access import staff_event
from bookings.reservations.views.door import staff_desk
from core.accounts.models import user_of
from core.ui.forms import bind_form_for_button, refusals_shown_on


@never_cache
@login_required
def cash_boxes(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    context = {"event": event, "venue": event.venue, "boxes": contents_of_boxes(event)}
    return render(request, "door/cash_boxes.html", context)


@never_cache
@login_required
def cash_box(request: HttpRequest, event_id: UUID, box_id: UUID) -> HttpResponse:
    """Show what one box should hold, and record its starting cash or a count."""
    desk = staff_desk(request, event_id)
    event, by = desk.event, user_of(request)
    if not (held := contents_of(event, box_id)):
        raise Http404
    start = bind_form_for_button("start", StartingCashForm, request, box=held.box)
    count = bind_form_for_button("count", CountForm, request, event=event)
    if start.is_valid():
        with refusals_shown_on(start):
            set_starting_cash(held.box, start.amount_in("starting_cash"), by=by)
            messages.success(request, _("The starting cash is saved."))
            return redirect("cash_box", event.pk, box_id)
    if count.is_valid():
        with refusals_shown_on(count):
            checks = None if count.cleaned_data["checks"] is None else count.amount_in("checks")
            cash, out = count.amount_in("cash"), count.amount_in("taken_out")
            count_box(held.box, cash, id=count.request_id, checks=checks, taken_out=out, by=by)
            messages.success(request, _("The count is recorded."))
            return redirect("cash_box", event.pk, box_id)
    context = {"desk": desk, "event": event, "venue": event.venue, "held": held}
    return render(request, "door/cash_box.html", context | {"start": start, "count": count})
