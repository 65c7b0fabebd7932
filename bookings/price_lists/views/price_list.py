"""Serve the page where a manager writes a night's price list."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.price_lists.editing import has_sold, remove_price_list, save_price_list
from bookings.price_lists.forms import PriceListForm, Row
from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, refusals_flashed, refusals_shown_on
from core.ui.money import format_money
from core.venues.models import Role


@never_cache
@login_required
def price_list(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show a night's price list, save it, or go back to one price."""
    event = staff_event(request, event_id, Role.MANAGER)
    if "one_price" in request.POST:
        return _back_to_one_price(request, event)
    if request.method != "POST":
        return _render(request, PriceListForm(event=event))
    confirmation = None
    with transaction.atomic():  # So that nobody saves between the merge and her save.
        form = bind_form(PriceListForm, request, event=lock_event(event.pk))
        if form.is_valid():
            confirmation = _before_removing(form.sold_and_removed)
        if form.is_valid() and (confirmation is None or confirmation.is_given(request)):
            confirmation = None
            with refusals_shown_on(form):
                return _save(request, form)
    return _render(request, form, confirmation)


def _render(
    request: HttpRequest, form: PriceListForm, confirmation: Confirmation | None = None
) -> HttpResponse:
    event = form.event
    context = {
        "event": event,
        "venue": event.venue,
        "form": form,
        "confirmation": confirmation,
        "may_go_back": event.has_price_list and not has_sold(event),
    }
    return render(request, "price_lists/price_list.html", context)


def _save(request: HttpRequest, form: PriceListForm) -> HttpResponse:
    event, moved_up = form.event, request.POST.get("up", "")
    if form.has_changed() or moved_up or not event.has_price_list:
        save_price_list(event, form.price_list(moved_up), by=user_of(request))
    said = [_("The price list is saved.")]
    if form.reprices_what_has_sold or (not event.has_price_list and event.bookings.exists()):
        said.append(_("What is already sold keeps its price."))
    messages.success(request, " ".join(said))
    return redirect("price_list", event.pk)


def _before_removing(rows: list[Row]) -> Confirmation | None:
    if not rows:
        return None
    effects = [
        ngettext(
            "“%(name)s” goes off sale. The %(count)s that is sold stands, at its price.",
            "“%(name)s” goes off sale. The %(count)s that are sold stand, at their price.",
            each.sold,
        )
        % {"name": each.product.name, "count": each.sold}
        for each in rows
    ]
    effects.append(_("If you add it again later, its limit counts from zero."))
    return Confirmation(_("Take this off the list?"), effects, _("Yes, take it off"))


def _back_to_one_price(request: HttpRequest, event: Event) -> HttpResponse:
    price = {"price": format_money(event.price, event)}
    confirmation = Confirmation(
        _("Go back to one price?"),
        [_("The tickets and extras on the list are deleted. A seat then costs %(price)s.") % price],
        _("Yes, go back to one price"),
    )
    if event.has_price_list and not (has_sold(event) or confirmation.is_given(request)):
        return confirmation.page(request, request.path, venue=event.venue)
    with refusals_flashed(request):
        remove_price_list(event, by=user_of(request))
        messages.success(request, _("This night has one price again: %(price)s a seat.") % price)
    return redirect("price_list", event.pk)
