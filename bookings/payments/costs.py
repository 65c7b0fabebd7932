"""Record what card payments cost a venue: Stripe's fees, and disputes."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min, Q, QuerySet

from bookings.payments import jobs
from bookings.payments.gateway import BadKey, Gateway, Rejected, StripeDispute
from bookings.payments.locks import lock_payment
from bookings.payments.models import Account, Dispute, Payment

Status = Dispute.Status
UNDECIDED = (Status.INQUIRY, Status.OPEN)
AS_STRIPE_SAYS = {
    **dict.fromkeys(("warning_needs_response", "warning_under_review"), Status.INQUIRY),
    **dict.fromkeys(("warning_closed", "won", "prevented"), Status.WON),
    "lost": Status.LOST,
}
# A bank takes up to three months, and can then reverse itself.
CAN_CHANGE_FOR = timedelta(days=180)
FEES_READ_AT_ONCE = 100


def read_costs(account: Account) -> None:
    """Read a venue's disputes, and the fees that are not known yet.

    A key that may not read them still takes payments, so that is noted and is no error.
    """
    gateway, may_read = Gateway.of(account.venue_id), True
    for read in (_read_disputes, _read_fees):
        try:
            read(gateway, account)
        except (BadKey, Rejected):
            may_read = False
    Account.objects.filter(pk=account.pk).update(may_read_costs=may_read)


def note_disputed(payment: Payment) -> None:
    """Record a dispute that is known only from a refund that it stopped. Lock the payment first."""
    if not payment.disputed:
        payment.disputes.get_or_create(stripe_id="", defaults={"amount": payment.amount})


def look_back(account: Account, usually: timedelta, unsettled: Q) -> datetime:
    """Return from when to read one of Stripe's lists: as usual, or from an unsettled payment."""
    usual = account.refunds_read_at - usually
    oldest = _paid_at(account).filter(unsettled).aggregate(at=Min("created_at", default=usual))
    since: datetime = min(usual, oldest["at"])
    return since


def _paid_at(account: Account) -> QuerySet[Payment]:
    paid = Payment.objects.filter(booking__event__venue=account.venue_id)
    return paid.filter(status=Payment.Status.PAID).exclude(intent_id="")


def _read_disputes(gateway: Gateway, account: Account) -> None:
    since = look_back(account, CAN_CHANGE_FOR, Q(disputes__status__in=UNDECIDED))
    for each in gateway.disputes_since(since):
        if payment := _paid_at(account).filter(intent_id=each.intent_id).first():
            _record_dispute(payment, each)


@transaction.atomic
def _record_dispute(payment: Payment, said: StripeDispute) -> None:
    lock_payment(payment)
    payment.disputes.filter(stripe_id="").delete()
    status = AS_STRIPE_SAYS.get(said.status, Status.OPEN)
    is_news = not payment.disputes.filter(stripe_id=said.id, status=status).exists()
    values = {"amount": said.amount, "fee": said.fee, "created_at": said.created_at}
    dispute, _is_new = payment.disputes.update_or_create(
        stripe_id=said.id, defaults={**values, "status": status}
    )
    if is_news:
        jobs.email_staff_about_dispute(dispute)


def _read_fees(gateway: Gateway, account: Account) -> None:
    for payment in _paid_at(account).filter(fee=None).order_by("-paid_at")[:FEES_READ_AT_ONCE]:
        fee = gateway.fee_for(payment.intent_id, payment.currency)
        Payment.objects.filter(pk=payment.pk).update(fee=fee)
