"""Serve one party's bill, where the door takes any amount, sells, gives chances and undoes."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.door.forms import BuyerForm, ChancesForm, PaymentForm, SaleForm, StepForm
from bookings.door.history import steps_of
from bookings.door.payments import Overpaid, Rest, take_payment
from bookings.door.views.bill_buttons import press_button, seats_to_reprice
from bookings.events.locks import lock_event
from bookings.events.movements import Method
from bookings.reservations.desks import Desk
from bookings.reservations.models import Booking, Purchase
from bookings.reservations.sales import add_supporter, give_chances, sell
from bookings.reservations.views.door import parties_at
from core.ui.forms import bind_form_for_button, refusals_shown_on
from core.ui.money import format_money


@dataclass(frozen=True, slots=True)
class Buyer:
    """A buyer is a party, or only a name until something is first sold or given to her."""

    name: str
    booking: Booking | None = None

    def listed(self, desk: Desk, step_id: UUID) -> Booking:
        """Return her booking, which is made if need be. Call it in the step's transaction."""
        id = uuid5(step_id, self.name)
        return self.booking or add_supporter(desk.event, self.name, id=id, by=desk.user)


def bill(request: HttpRequest, desk: Desk, booking_id: UUID) -> HttpResponse:
    """Show a party's bill, and carry out any of its forms and buttons."""
    if not (booking := next(iter(parties_at(desk, Q(pk=booking_id))), None)):
        raise Http404
    return _page(request, desk, Buyer(booking.name, booking))


def supporter(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Sell or give to someone who has no booking. Each request carries her name."""
    named = BuyerForm(request.POST or request.GET)
    if not (named.is_valid() and desk.event.has_price_list):
        return redirect(desk.list_url)
    return _page(request, desk, Buyer(named.cleaned_data["name"]))


def _page(request: HttpRequest, desk: Desk, buyer: Buyer) -> HttpResponse:
    event, booking = desk.event, buyer.booking
    owed = booking.owed if booking else 0
    payment = bind_form_for_button("take", PaymentForm, request, event=event, owed=owed)
    sale = bind_form_for_button("sell", SaleForm, request, event=event)
    chances = bind_form_for_button("give", ChancesForm, request, event=event)
    posted = next((each for each in (payment, sale, chances) if each.is_bound), None)
    over = 0
    if posted is None and booking and request.method == "POST":
        return press_button(request, desk, booking) or redirect(desk.bill_url(booking.pk))
    if posted is not None and posted.is_valid():
        try:
            with refusals_shown_on(posted, donation="gift"):
                return redirect(desk.bill_url(_record(request, desk, buyer, posted).pk))
        except Overpaid as overpaid:
            over = overpaid.over
    context = {
        "desk": desk,
        "event": event,
        "venue": event.venue,
        "name": buyer.name,
        "problems": [] if posted is None else [e for each in posted.errors.values() for e in each],
        "payment": payment,
        "sale": sale,
        "chances": chances,
        "sells": event.has_price_list and (booking.stands if booking else not event.is_cancelled),
    }
    if booking:
        context |= _party_context(desk, booking, payment, over)
    return render(request, "door/bill.html", context)


def _party_context(
    desk: Desk, booking: Booking, payment: PaymentForm, over: int
) -> dict[str, object]:
    is_cash = bool(over) and payment.cleaned_data["method"] == Method.CASH
    spare = booking.to_give_back if booking.stands else 0
    may_take_off = desk.is_staff and booking.stands
    purchases = [each for each in booking.purchases.all() if each.quantity]
    drawn = {e for e in purchases if e.raffle and e.raffle.is_closed and e.paid_chances}
    steps = steps_of(booking).items()
    return {
        "booking": booking,
        "over": over,
        "offers_change": is_cash and booking.owed > 0,
        "spare_to_use": min(spare, booking.owed),
        "spare_to_keep": spare if desk.event.has_price_list and not booking.owed else 0,
        "new_id": uuid4(),
        "steps": [
            (id, e, e.can_be_undone_at(desk) and drawn.isdisjoint(e.purchases)) for id, e in steps
        ],
        "to_correct": [(id, e, ways) for id, e in steps if (ways := e.other_methods_at(desk))],
        "to_take_off": [each for each in purchases if may_take_off and each not in drawn],
        "to_reprice": seats_to_reprice(desk, booking),
    }


@transaction.atomic
def _record(request: HttpRequest, desk: Desk, buyer: Buyer, form: StepForm) -> Booking:
    """Record what a valid form asks for, say what was done, and return the buyer's booking."""
    lock_event(desk.event.pk)
    id = form.request_id
    booking = buyer.listed(desk, id)
    if id in steps_of(booking):
        said = _("That was recorded already. To do it again, fill in the form again.")
    elif isinstance(form, SaleForm):
        sold = sell(booking, form.order, id=id, paid_by=form.paid_by, by=desk.user)
        said = _sale_in_words(desk, sold, form.paid_by)
    elif isinstance(form, ChancesForm):
        count, raffle = form.cleaned_data["count"], form.raffles[form.cleaned_data["raffle"]]
        give_chances(booking, raffle, count, id=id, by=desk.user)
        said = ngettext(
            "She has %(count)s more chance in %(raffle)s.",
            "She has %(count)s more chances in %(raffle)s.",
            count,
        ) % {"count": count, "raffle": raffle.name}
    else:
        said = _take(request, desk, booking, form)
    messages.success(request, said)
    return booking


def _take(request: HttpRequest, desk: Desk, booking: Booking, form: StepForm) -> str:
    """Take the payment, and say so. Its button may hold a choice for an excess: "gift:300"."""
    method, rest = Method(form.cleaned_data["method"]), None
    choice, _colon, excess = request.POST["take"].partition(":")
    with suppress(ValueError):
        rest = Rest(choice), int(excess)
    taken, over = take_payment(
        booking, form.amount_in("amount"), method, id=form.request_id, rest=rest, by=desk.user
    )
    said = [_taking_in_words(desk, taken, method)]
    if over and rest:
        outcomes = {
            Rest.CHANGE: _("Give her %(amount)s in change."),
            Rest.GIFT: _("%(amount)s of it is a gift."),
            Rest.OWED_BACK: _("She is to get %(amount)s back."),
        }
        said.append(outcomes[rest[0]] % {"amount": format_money(over, desk.event)})
    return " ".join(said)


def _sale_in_words(desk: Desk, sold: list[Purchase], paid_by: Method | None) -> str:
    amount = sum(each.cost for each in sold)
    if paid_by and amount:
        return _taking_in_words(desk, amount, paid_by)
    said = _("Added %(amount)s to her bill.") % {"amount": format_money(amount, desk.event)}
    if Purchase.objects.filter(pk__in=[each.pk for each in sold], by_card__gt=0).exists():
        said += " " + _("What she paid by card earlier goes toward it.")
    return said


def _taking_in_words(desk: Desk, amount: int, method: Method) -> str:
    texts = {
        Method.CASH: _("Took %(amount)s in cash."),
        Method.CHECK: _("Took %(amount)s by check."),
        Method.OTHER: _("Took %(amount)s another way."),
    }
    return texts[method] % {"amount": format_money(amount, desk.event)}
