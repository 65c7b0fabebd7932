"""Carry out the buttons of a party's bill that have no form to fill in."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from bookings.door.history import Step, correct_step, steps_of, undo_step
from bookings.events.movements import Method
from bookings.products.models import MAX_QUANTITY, TicketKind
from bookings.reservations.access import check_may_refund, refund_words_since
from bookings.reservations.bills import name_on_the_bill
from bookings.reservations.desks import Desk
from bookings.reservations.gifts import keep_as_gift_from
from bookings.reservations.models import Booking, Purchase, Ticket
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.sales import (
    change_kind,
    keep_as_gift,
    kinds_for_walk_ins,
    reduce_purchase,
)
from bookings.reservations.takings import locked, use_spare_money
from bookings.reservations.views.door import take_posted_step
from core.ui.confirming import Confirmation
from core.ui.forms import posted_id, posted_number, refusals_flashed
from core.ui.money import format_money


def press_button(request: HttpRequest, desk: Desk, booking: Booking) -> HttpResponse | None:
    """Carry out the posted button. Return a response only if it asks first, or leads elsewhere."""
    with refusals_flashed(request):
        if "undo" in request.POST:
            return _undo(request, desk, booking)
        if (method := request.POST.get("was")) in Method.values:
            correct_step(desk, booking, posted_id(request, "step"), Method(method))
            messages.success(request, _("That is corrected."))
        elif "keep" in request.POST:
            return _keep(request, desk, booking)
        elif "use" in request.POST:
            use_spare_money(booking, by=desk.user)
        elif "seat" in request.POST:
            _reprice(request, desk, booking)
        elif "purchase" in request.POST:
            return _take_off(request, desk, booking)
        elif refusal := take_posted_step(request, desk):
            messages.error(request, refusal)
    return None


def _undo(request: HttpRequest, desk: Desk, booking: Booking) -> HttpResponse | None:
    """Undo a step. Ask first if she may mean only its gift, or only the splitting of its money."""
    id = posted_id(request, "undo")
    step = steps_of(booking).get(id)
    if step and step.can_be_undone_at(desk) and not step.is_taking_undone:
        asking = _about_undoing(booking, step)
        if asking and not asking.is_given(request):
            return asking.page(request, desk.bill_url(booking.pk), venue=desk.event.venue)
    undo_step(desk, booking, id)
    messages.success(request, _("That is undone."))
    return None


def _about_undoing(booking: Booking, step: Step) -> Confirmation | None:
    if not (step.is_split or step.pays_for_more_than_its_sale):
        return None
    amount = format_money(step.amount - step.part_undone, booking.event)
    values = {"amount": amount, "name": booking.name}
    effects = [
        _("This takes %(amount)s off %(name)s’s payments, as though it had never come.") % values,
        _("If the money did come, leave the payment as it is."),
    ]
    if step.purchases:
        effects.append(_("To take off only a gift or an extra, staff open “Change her bill”."))
    title = _("Was this %(amount)s never paid?") % values
    return Confirmation(title, effects, _("Yes, undo the payment"))


def _keep(request: HttpRequest, desk: Desk, booking: Booking) -> HttpResponse | None:
    """Keep spare money as a gift. If it is an earlier payer's, lead on to her bill."""
    amount, id = posted_number(request, "keep", high=2**62), posted_id(request, "id")
    if "giver" not in request.POST:
        keep_as_gift(booking, amount, id=id, by=desk.user)
        return None
    givers = booking.former_bookers.filter(player__is_erased=False)
    giver = get_object_or_404(givers, pk=posted_number(request, "giver", high=2**62))
    hers = keep_as_gift_from(giver, amount, id=id, by=desk.user)
    said = _("That is now a gift from %(name)s. This is her own bill.")
    messages.success(request, said % {"name": giver})
    return redirect(desk.bill_url(hers.pk))


def seats_to_reprice(desk: Desk, booking: Booking) -> list[tuple[Ticket, list[TicketKind]]]:
    """Return each unpaid single seat that can be another kind, with the kinds that it can be."""
    kinds = _kinds_for(desk, booking) if booking.can_come_in else []
    unpaid = (e for e in booking.tickets.all() if e.paid is None and not e.part_paid)
    single = (each for each in unpaid if not each.kind or each.kind.seats == 1)
    choices = ((each, [kind for kind in kinds if kind != each.kind]) for each in single)
    return [each for each in choices if each[1]]


def _kinds_for(desk: Desk, booking: Booking) -> list[TicketKind]:
    """Staff may honor a price that has ended. A volunteer only corrects a walk-in's ticket."""
    if desk.is_staff:
        return list(desk.event.ticket_kinds.listed().filter(seats=1))
    return kinds_for_walk_ins(desk.event) if booking.walked_in else []


def _reprice(request: HttpRequest, desk: Desk, booking: Booking) -> None:
    ticket = get_object_or_404(booking.tickets, pk=posted_id(request, "seat"))
    wanted = posted_id(request, "kind")
    if kind := next((each for each in _kinds_for(desk, booking) if each.pk == wanted), None):
        change_kind(ticket, kind, by=desk.user)
    elif wanted != ticket.kind_id:
        messages.error(request, _("Nothing was changed, because that ticket is not on sale."))


@transaction.atomic
def _take_off(request: HttpRequest, desk: Desk, booking: Booking) -> HttpResponse | None:
    """Lower a purchase to the posted quantity. If a card paid, first say what would go back."""
    if not desk.is_staff:
        raise PermissionDenied(_("Only staff can take something off a bill."))
    booking = locked(booking)
    purchase = get_object_or_404(booking.purchases, pk=posted_id(request, "purchase"))
    to = posted_number(request, "to", 0, MAX_QUANTITY)
    count = purchase.quantity - to
    if is_card_money := purchase.by_card > 0 and count > 0:
        check_may_refund(request, booking)
    before = payment_provider().refunds_so_far(booking)
    name = name_on_the_bill(purchase)
    reduce_purchase(purchase, to, by=desk.user)
    if is_card_money:
        what = name if purchase.kind == Purchase.Kind.GIFT else f"{count} × {name}"
        money = refund_words_since(booking, before)
        asking = Confirmation(
            _("Take “%(what)s” off %(name)s’s bill?") % {"what": what, "name": booking.name},
            [
                _("It was paid by card, and any refund goes to that card. This cannot be undone."),
                *money,
            ],
            _("Take it off"),
        )
        back = desk.bill_url(booking.pk)
        if page := asking.roll_back_and_ask(request, back, venue=desk.event.venue):
            return page
        messages.success(request, " ".join([_("It is off her bill."), *money]))
    return None
