"""Serve the chair's pages: the benefit's home, its cause and sponsors, and the other money."""

from uuid import UUID, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.causes import editing
from bookings.causes.entries import add_entry, undo_entry
from bookings.causes.forms import CauseForm, EntryForm, SponsorForm
from bookings.causes.models import LedgerEntry
from bookings.causes.progress import progress_of
from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.events.movements import Method
from core.accounts.models import user_of
from core.ui.forms import (
    bind_form,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.money import format_money, minor_units
from core.venues.access import is_staff
from core.venues.models import Role


@never_cache
@login_required
def benefit(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show what the night has received, and lead to everything that a benefit needs."""
    event = staff_event(request, event_id)
    context = {
        "event": event,
        "venue": event.venue,
        "progress": progress_of(event),
        "is_manager": is_staff(request, event, Role.MANAGER),
    }
    return render(request, "causes/benefit.html", context)


@never_cache
@login_required
def cause(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Let a manager say who the night is for, and set its goal."""
    event, by = staff_event(request, event_id, Role.MANAGER), user_of(request)
    if "remove" in request.POST:
        editing.remove_cause(event, by=by)
        messages.success(request, _("The cause is removed."))
        return redirect("cause", event.pk)
    form = bind_form_for_button("save", CauseForm, request, event=event)
    if form.is_valid():
        sent = form.cleaned_data
        goal = minor_units(sent["goal"] or 0, event.currency)
        editing.set_cause(event, sent["name"], sent["about"], goal, by=by)
        messages.success(request, _("The cause is saved."))
        return redirect("benefit", event.pk)
    context = {"event": event, "venue": event.venue, "form": form}
    return render(request, "causes/cause.html", context | {"cause": editing.cause_of(event)})


@never_cache
@login_required
def sponsors(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the sponsors, and add or remove one."""
    event, by = staff_event(request, event_id, Role.MANAGER), user_of(request)
    if "remove" in request.POST:
        with refusals_flashed(request):
            editing.remove_sponsor(event, posted_id(request, "remove"), by=by)
            messages.success(request, _("The sponsor is removed."))
        return redirect("sponsors", event.pk)
    form = bind_form(SponsorForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            name, logo = form.cleaned_data["name"], form.cleaned_data["logo"] or ""
            editing.add_sponsor(event, name, logo, by=by)
            messages.success(request, _("%(name)s is a sponsor.") % {"name": name})
            return redirect("sponsors", event.pk)
    context = {"event": event, "venue": event.venue, "form": form}
    return render(request, "causes/sponsors.html", context | {"sponsors": event.sponsors.all()})


@never_cache
@login_required
def sponsor(request: HttpRequest, event_id: UUID, sponsor_id: UUID) -> HttpResponse:
    """Change one sponsor's name or logo."""
    event = staff_event(request, event_id, Role.MANAGER)
    found = get_object_or_404(event.sponsors, pk=sponsor_id)
    form = bind_form(SponsorForm, request, sponsor=found)
    if form.is_valid():
        with refusals_shown_on(form):
            sent = form.cleaned_data
            logo = sent["logo"] or ("" if sent.get("no_logo") else found.logo)
            editing.change_sponsor(found, sent["name"], logo, by=user_of(request))
            return redirect("sponsors", event.pk)
    context = {"event": event, "venue": event.venue, "form": form, "sponsor": found}
    return render(request, "causes/sponsor.html", context)


@never_cache
@login_required
def entries(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the night's other income and its expenses, and add or undo one entry."""
    event = staff_event(request, event_id, Role.MANAGER)
    made = LedgerEntry.objects.filter(event=event, undoes=None)
    if "undo" in request.POST:
        with refusals_flashed(request):
            entry = get_object_or_404(made, uid=posted_id(request, "undo"))
            undo_entry(entry, by=user_of(request))
            messages.success(request, _("Undone: %(reason)s") % {"reason": entry.what})
        return redirect("ledger_entries", event.pk)
    form = bind_form(EntryForm, request, event=event)
    if form.is_valid():
        with refusals_shown_on(form):
            _add_entry(request, event, form)
            return redirect("ledger_entries", event.pk)
    listed = made.select_related("by", "undone_by").order_by("-pk")
    context = {"event": event, "venue": event.venue, "form": form, "entries": listed}
    return render(request, "causes/entries.html", context)


def _add_entry(request: HttpRequest, event: Event, form: EntryForm) -> None:
    sent = form.cleaned_data
    size = minor_units(sent["amount"], event.currency)
    amount = -size if request.POST.get("step") == "expense" else size
    id = uuid5(form.request_id, str(amount))  # The button gives the amount its sign.
    add_entry(event, amount, sent["what"], Method(sent["method"]), id=id, by=user_of(request))
    text = _("Added income of %(amount)s.") if amount > 0 else _("Added an expense of %(amount)s.")
    messages.success(request, text % {"amount": format_money(size, event)})
