"""Make the refunds that staff ask for, send each refund to Stripe, and record its outcome."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.payments import jobs
from bookings.payments import log_actions as log
from bookings.payments.costs import note_disputed
from bookings.payments.currencies import chargeable
from bookings.payments.gateway import (
    BadKey,
    Gateway,
    GatewayError,
    Rejected,
    StripeRefund,
    Unreachable,
)
from bookings.payments.locks import lock_payment
from bookings.payments.models import NO_FUNDS, Payment, Reason, Refund
from bookings.payments.seat_sync import amount_without_seat, plan_refund, sync_payments_with_seats
from core.accounts.models import User
from core.audit.actions import Action, Money
from core.audit.recording import record
from core.refusal import Invalid, Refused
from core.ui.money import format_money

Status = Refund.Status
TIME_FOR_A_NEW_KEY = timedelta(hours=1)  # After that, a refund that a key blocks has failed.
UNSENT = (Status.PLANNED, Status.SENDING)
AS_STRIPE_SAYS = {"succeeded": Status.SUCCEEDED, "failed": Status.FAILED, "canceled": Status.FAILED}
# News can come in any order, so a refund only moves forward. One that succeeded can still fail.
PROGRESS = [*UNSENT, Status.PENDING, Status.SUCCEEDED, Status.FAILED]
# These are Stripe's codes for refusing to refund a disputed payment, and its reason for failing to.
DISPUTED = ("charge_disputed", "refund_disputed_payment", "charge for pending refund disputed")


@transaction.atomic
def refund(payment: Payment, amount: int, *, id: UUID, by: User) -> Refund:
    """Plan a refund that staff ask for.

    The buyer keeps her seats. The client makes the id, so that a double tap refunds once.
    """
    booking = lock_payment(payment)
    if again := Refund.objects.filter(pk=id).first():
        if (again.payment_id, again.amount) != (payment.pk, amount):
            raise Refused("id_reused", _("This page has made a refund already. Reload it."))
        return again
    if not payment.is_paid or payment.unclaimed <= 0:
        raise Refused("nothing_to_refund", _("Nothing is left of this payment to refund."))
    _check_connected(payment)
    if not 0 < amount <= payment.unclaimed:
        reason = _("Enter an amount above zero, and at most %(most)s.")
        raise Invalid("amount", reason % {"most": format_money(payment.unclaimed, payment)})
    if amount != chargeable(amount, payment.currency):
        raise Invalid("amount", _("Stripe moves no more than two decimals."))
    made = plan_refund(payment, amount, Reason.BY_STAFF, id=id, by=by)
    _record(by, log.REFUNDED, made)
    sync_payments_with_seats(booking)
    return made


def try_again(failed: Refund, *, by: User) -> None:
    """Replace a failed refund with a new one.

    Stripe would answer the old one's idempotency key as it did before.
    """
    _check_connected(failed.payment)
    try:
        _refresh_refunds(failed.payment)
    except GatewayError as trouble:
        reason = _("It was not sent. %(why)s") % {"why": trouble}
        if isinstance(trouble, Unreachable):
            raise Refused("stripe_unreachable", reason, status=503) from trouble
        raise Refused("cards_refused", reason) from trouble
    with transaction.atomic():
        if _end_failure(failed, Status.REPLACED):
            again = Reason.BY_STAFF if failed.reason == Reason.IN_STRIPE else failed.reason
            plan_refund(failed.payment, failed.amount, again, by=by)
            _record(by, log.SENT_AGAIN, failed)


def paid_by_hand(failed: Refund, *, by: User | None = None) -> None:
    """Mark a failed refund as paid back another way.

    Stripe is asked first, since that way may have been its dashboard.
    """
    with suppress(GatewayError):
        _refresh_refunds(failed.payment)
    if failed.is_in_dispute:
        reason = _("Her bank has taken this money already, so paying her would pay her twice.")
        raise Refused("disputed", reason)
    with transaction.atomic():
        if _end_failure(failed, Status.BY_HAND):
            _record(by, log.PAID_BY_HAND, failed)


def _record(by: User | None, action: Action, row: Refund) -> None:
    amount = Money(row.amount, row.payment.currency)
    record(by, action, row.booking, amount=amount, name=row.booking)


def send_refund(refund_id: UUID) -> None:
    """Send a planned refund to Stripe.

    Stripe's list of refunds is read first, because it forgets an idempotency key after a day, and
    because staff refund there too.
    """
    unsent = Refund.objects.filter(pk=refund_id, status__in=UNSENT)
    if not (found := unsent.select_related("payment__booking__event__venue").first()):
        return
    payment, is_not_made = found.payment, found.status == Status.PLANNED
    try:
        _refresh_refunds(payment)
        is_not_made = True
        if amount := _freeze_amount(payment, refund_id):
            gateway = Gateway.of(payment.venue.pk)
            made = gateway.refund(refund_id, payment.intent_id, amount, payment.currency)
            apply_refunds(payment.venue.pk, [made])
    except (Rejected, BadKey) as rejection:
        has_waited = timezone.now() > found.created_at + TIME_FOR_A_NEW_KEY
        if isinstance(rejection, BadKey) and not (is_not_made and has_waited):
            raise
        with transaction.atomic():
            lock_payment(payment)
            if rejected := unsent.first():
                if isinstance(rejection, Rejected) and rejection.code in DISPUTED:
                    note_disputed(payment)
                _set_status_and_notify(rejected, Status.FAILED, str(rejection))
                sync_payments_with_seats(payment.booking)


def _refresh_refunds(payment: Payment) -> None:
    venue_id = payment.venue.pk
    apply_refunds(venue_id, Gateway.of(venue_id).refunds_of(payment.intent_id))


def _check_connected(payment: Payment) -> None:
    if not payment.venue.takes_card_payments:
        raise Refused("no_cards", _("Stripe is disconnected. Refund it in Stripe’s dashboard."))


def apply_refunds(venue_id: UUID, refunds: Iterable[StripeRefund]) -> None:
    """Record what Stripe says of these refunds.

    The account may be used for other things too, so refunds of payments that are not ours are
    ignored.
    """
    ours = Payment.objects.filter(booking__event__venue=venue_id, status=Payment.Status.PAID)
    for stripe_refund in refunds:
        payment = ours.filter(intent_id=stripe_refund.intent_id).first()
        if payment and stripe_refund.amount > 0:
            known = payment.refunds.filter(stripe_id=stripe_refund.id).first()
            if not known or _is_news(known, stripe_refund):
                _record_stripe_refund(payment, stripe_refund)


@transaction.atomic
def _record_stripe_refund(payment: Payment, stripe_refund: StripeRefund) -> None:
    booking = lock_payment(payment)
    rows = list(payment.refunds.all())
    row = next((each for each in rows if each.stripe_id == stripe_refund.id), None)
    row = row or next(
        (e for e in rows if not e.stripe_id and str(e.pk) == stripe_refund.our_id), None
    )
    if is_new := row is None:
        row = Refund(payment=payment, reason=Reason.IN_STRIPE, amount=stripe_refund.amount)
    elif not row.stripe_id:
        row.status = Status.SENDING  # Whatever we had concluded, Stripe has it.
    row.stripe_id = stripe_refund.id
    if _is_news(row, stripe_refund):
        if stripe_refund.problem in DISPUTED:
            note_disputed(payment)
        elif row.status in UNSENT:  # Stripe took it, so a dispute that stopped another is over.
            payment.disputes.filter(stripe_id="").delete()
        _set_status_and_notify(row, _status_of(stripe_refund), stripe_refund.problem)
    if is_new and row.is_going:
        _offset_refunds(payment, Status.FAILED, row.amount)
    _offset_refunds(payment, Status.FAILED, _amount_over_refunded(payment))
    _offset_refunds(payment, Status.BY_HAND, _amount_over_refunded(payment))
    sync_payments_with_seats(booking)


def _amount_over_refunded(payment: Payment) -> int:
    planned = payment.refunds.filter(status=Status.PLANNED)
    return -payment.unclaimed - sum(each.amount for each in planned)


def _offset_refunds(payment: Payment, status: Status, amount: int) -> None:
    """Take an amount off the refunds with this status.

    What went back through Stripe's dashboard makes up for what did not go through us.
    """
    for row in payment.refunds.filter(status=status) if amount > 0 else []:
        if row.amount <= amount:
            row.status, amount = Status.REPLACED, amount - row.amount
        else:
            row.amount, amount = row.amount - amount, 0
        row.save()


def _status_of(stripe_refund: StripeRefund) -> Status:
    return AS_STRIPE_SAYS.get(stripe_refund.status, Status.PENDING)


def _is_news(row: Refund, stripe_refund: StripeRefund) -> bool:
    """Return whether a refund has moved forward, or has begun to wait for the venue's money."""
    status = _status_of(stripe_refund)
    if row.status == status == Status.PENDING:
        return stripe_refund.problem == NO_FUNDS != row.problem
    return row.status in PROGRESS[: PROGRESS.index(status)]


def _set_status_and_notify(row: Refund, status: Status, problem: str) -> None:
    was_unsent = row.status in UNSENT
    row.status, row.problem = status, problem
    row.save()
    if row.has_failed or row.awaits_funds or (was_unsent and row.reason == Reason.IN_STRIPE):
        jobs.email_staff_about_refund(row)
    if was_unsent and not row.has_failed and row.reason != Reason.NO_SEAT:
        jobs.email_refund_notice(row)


@transaction.atomic
def _freeze_amount(payment: Payment, refund_id: UUID) -> int:
    """Fix and return the amount to send, less whatever has gone back since it was planned.

    From here on it never changes.
    """
    booking = lock_payment(payment)
    row = payment.refunds.filter(pk=refund_id, status__in=UNSENT).first()
    if row and row.status == Status.PLANNED:
        by_staff = row.reason == Reason.BY_STAFF
        row.amount += min(
            payment.unclaimed if by_staff else amount_without_seat(payment) - payment.kept, 0
        )
        if row.amount <= 0:
            row.delete()
        else:
            row.status = Status.SENDING
            row.save()
        sync_payments_with_seats(booking)
    return max(row.amount, 0) if row else 0


def _end_failure(failed: Refund, status: Status) -> bool:
    lock_payment(failed.payment)
    failed.refresh_from_db(fields=["amount"])
    return bool(Refund.objects.filter(pk=failed.pk, status=Status.FAILED).update(status=status))
