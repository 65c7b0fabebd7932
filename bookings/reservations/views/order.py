"""Serve the pages where a ticket's holder changes her extras or answers, and finds a receipt."""

from collections import Counter

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from bookings.events.movements import Method
from bookings.reservations.access import (
    check_may_refund,
    is_kept_from_card_money,
    refund_words_since,
    staff_member,
)
from bookings.reservations.answer_forms import AnswersForm
from bookings.reservations.answers import change_answers
from bookings.reservations.bills import bill_of, line_for, name_on_the_bill
from bookings.reservations.models import Booking, Purchase, Ticket
from bookings.reservations.order_changes import add_to_order, give_up_purchase, may_give_up
from bookings.reservations.order_forms import ExtrasForm
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.views.ticket import with_ticket
from core.accounts.models import User
from core.ui.confirming import Confirmation
from core.ui.forms import (
    bind_form,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.money import format_money


def _context(ticket: Ticket, **more: object) -> dict[str, object]:
    of_hers = {"ticket": ticket, "booking": ticket.booking}
    return of_hers | {"event": ticket.event, "venue": ticket.venue} | more


@with_ticket
def change_order(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Let the booker add extras or a gift to her bill, or take one off."""
    booking, event = ticket.booking, ticket.event
    if ticket.position:
        raise Http404
    if not (event.has_price_list and booking.stands and event.is_ahead):
        if request.method == "POST":
            messages.error(request, _("This order can no longer be changed here. Ask the host."))
        return redirect(ticket)
    by = staff_member(request, event)
    if "give_up" in request.POST:
        with refusals_flashed(request):
            return _give_up(request, ticket, by)
        return redirect("change_order", ticket.key)
    form = bind_form_for_button("add", ExtrasForm, request, event=event, by_staff=by is not None)
    if form.is_valid():
        with refusals_shown_on(form):
            add_to_order(booking, form.goods.order, id=form.request_id, by=by)
            messages.success(request, _("It is on your bill."))
            return redirect(ticket)
    lines = [(e, may_give_up(e.purchase, by)) for e in bill_of(booking) if e.purchase]
    context = _context(ticket, form=form, lines=lines)
    if not is_kept_from_card_money(request, booking):
        context["has_kept"] = any(payment_provider().kept_for(booking, e) for e in Purchase.Kind)
    return render(request, "reservations/order.html", context)


@transaction.atomic
def _give_up(request: HttpRequest, ticket: Ticket, by: User | None) -> HttpResponse:
    """Take a purchase off her bill. If a card paid for it, first say what would come back."""
    booking = ticket.booking
    purchase = get_object_or_404(booking.purchases, pk=posted_id(request, "give_up"))
    if purchase.by_card:
        check_may_refund(request, booking)
    before = payment_provider().refunds_so_far(booking)
    name = line_for(purchase).words if purchase.quantity > 1 else name_on_the_bill(purchase)
    refunded = _refunded_on_her_purchases(booking)
    give_up_purchase(purchase, by=by)
    money = refund_words_since(booking, before) if purchase.by_card else []
    if (counted := refunded - _refunded_on_her_purchases(booking)) > 0:
        earlier = _("%(amount)s of what was refunded earlier counts toward this.")
        money.append(earlier % {"amount": format_money(counted, ticket.event)})
    if purchase.by_card and purchase.quantity:
        paid = _("It was paid by card: %(amount)s.")
        confirmation = Confirmation(
            _("Give up “%(name)s”?") % {"name": name},
            [paid % {"amount": format_money(purchase.by_card, ticket.event)}, *money],
            _("Yes, give it up"),
        )
        if page := confirmation.roll_back_and_ask(request, request.path, venue=ticket.venue):
            return page
    messages.success(request, " ".join([_("It is off your bill."), *money]))
    return redirect("change_order", ticket.key)


def _refunded_on_her_purchases(booking: Booking) -> int:
    return sum(booking.purchases.values_list("refunded", flat=True))


@with_ticket
def answers(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Let a guest answer her own questions, and the booker all of her party's."""
    form = bind_form(AnswersForm, request, holder=ticket)
    if ticket.booking.is_supporter or not form.groups:
        return redirect(ticket)
    if form.is_valid():
        with refusals_shown_on(form):
            change_answers(ticket.booking, form.changes, by=staff_member(request, ticket.event))
            messages.success(request, _("Your answers are saved."))
            return redirect(ticket)
    return render(request, "reservations/answers.html", _context(ticket, form=form))


@with_ticket
def door_receipt(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Show one receipt for all that staff have taken from a party, less what went back."""
    if ticket.position:
        raise Http404
    booking, by_method = ticket.booking, Counter[str]()
    takings = list(booking.takings.all())
    for taking in takings:
        by_method[taking.method] += taking.amount
    lines = bill_of(booking) if booking.stands else map(line_for, booking.spent_lines)
    paid = [each for each in lines if each.door_money]
    context = _context(
        ticket,
        number=booking.pk.hex[:10].upper(),
        latest=max((each.at for each in takings if each.at), default=None),
        bought=[each for each in paid if not each.is_gift],
        for_purchases=sum(each.door_money for each in paid if not each.is_gift),
        gift=sum(each.door_money for each in paid if each.is_gift),
        methods=[(Method(name).label, amount) for name, amount in by_method.items() if amount],
        received=by_method.total(),
    )
    return render(request, "reservations/receipt.html", context)
