"""Make every call to Stripe. Nothing else knows its SDK, its names or its errors."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib import import_module
from threading import BoundedSemaphore
from types import ModuleType
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from django.conf import settings
from django.utils.translation import gettext as _

from bookings.payments.currencies import from_stripe, to_stripe
from bookings.payments.models import PROBLEM_LENGTH, Account
from core.crypto import decrypt

if TYPE_CHECKING:
    from stripe import StripeClient
    from stripe.params import RefundListParams
    from stripe.params.checkout import SessionCreateParams

SECONDS_TO_ANSWER = 6
CALLS_AT_ONCE, SECONDS_FOR_A_TURN = 4, 2  # So that a Stripe that hangs cannot hold every thread.
OURS = "head_table"  # The key in metadata that holds our id.
WEBHOOK_EVENTS = [
    "checkout.session.completed",
    "checkout.session.expired",
    "refund.created",
    "refund.updated",
    "refund.failed",
]
WEBHOOK_SECONDS = 300  # An older signature is a replay.
_call_slots = BoundedSemaphore(CALLS_AT_ONCE)


class GatewayError(Exception):
    """A call to Stripe failed. It may or may not have been carried out."""


class Unreachable(GatewayError):
    """Stripe did not answer, or had a fault of its own."""


class BadKey(GatewayError):
    """The key is missing, is wrong, or lacks a permission."""


class Rejected(GatewayError):
    """Stripe said no to this very request, and did nothing."""

    def __init__(self, reason: str, code: str | None) -> None:
        super().__init__(reason)
        self.code = code


@dataclass(frozen=True, slots=True)
class Order:
    """An order is what a Checkout session is opened for."""

    id: UUID
    title: str
    seats: int
    seat_price: int
    currency: str
    email: str
    return_url: str
    back_url: str
    expires_at: datetime
    items: tuple[tuple[str, int], ...] = ()  # Each name and amount, in place of seats at one price.


@dataclass(frozen=True, slots=True)
class Session:
    """A session is what Stripe says of one checkout."""

    id: str
    url: str
    is_paid: bool
    is_expired: bool
    intent_id: str

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Session":
        is_paid, is_expired = data["payment_status"] == "paid", data["status"] == "expired"
        intent_id = data["payment_intent"] if is_paid else ""
        return cls(
            _checked_id(data["id"]),
            data.get("url") or "",
            is_paid,
            is_expired,
            intent_id and _checked_id(intent_id),
        )


@dataclass(frozen=True, slots=True)
class StripeRefund:
    """This is what Stripe says of one refund, with its amount in our units."""

    id: str
    intent_id: str
    amount: int
    status: str
    problem: str
    our_id: str

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "StripeRefund":
        why = data.get("pending_reason" if data["status"] == "pending" else "failure_reason")
        return cls(
            _checked_id(data["id"]),
            _checked_id(data["payment_intent"] or "none"),
            from_stripe(data["amount"], data["currency"].upper()),
            str(data["status"]),
            str(why or "").replace("_", " ")[:PROBLEM_LENGTH],
            str((data.get("metadata") or {}).get(OURS, "")),
        )


@dataclass(frozen=True, slots=True)
class StripeDispute:
    """This is what Stripe says of one dispute, with its amounts in our units."""

    id: str
    intent_id: str
    amount: int
    fee: int
    status: str
    created_at: datetime

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "StripeDispute":
        currency = data["currency"].upper()
        return cls(
            _checked_id(data["id"]),
            _checked_id(data["payment_intent"] or "none"),
            from_stripe(data["amount"], currency),
            sum(_fee_in(each, currency) for each in data["balance_transactions"]),
            str(data["status"]),
            datetime.fromtimestamp(data["created"], UTC),
        )


class Gateway:
    """A gateway calls Stripe with one venue's key."""

    def __init__(self, key: str) -> None:
        stripe = _sdk()
        self._client: StripeClient = stripe.StripeClient(
            key,
            base_addresses={"api": settings.STRIPE_URL},
            max_network_retries=1,
            http_client=stripe.RequestsClient(timeout=SECONDS_TO_ANSWER),
        )

    @classmethod
    def of(cls, venue_id: UUID) -> "Gateway":
        account = Account.objects.filter(venue=venue_id).first()
        if key := account and decrypt(account.sealed_key):
            return cls(key)
        raise BadKey(_("There is no key that this site can read. Connect Stripe again."))

    def open_session(self, order: Order) -> Session:
        """Open a Checkout session that takes only card payments.

        Other ways to pay can take days, and a seat cannot wait for them.
        """
        ours = {OURS: str(order.id)}
        items = [(f"{name} · {order.title}", 1, amount) for name, amount in order.items]
        items = items or [(order.title, order.seats, order.seat_price)]
        with _calling_stripe():
            session = self._client.v1.checkout.sessions.create(
                {
                    "mode": "payment",
                    "allowed_payment_method_types": ["card"],
                    "adaptive_pricing": {"enabled": False},
                    # Some new accounts have it on, and it refuses a choice of payment methods.
                    "managed_payments": {"enabled": False},
                    "line_items": [
                        {
                            "quantity": quantity,
                            "price_data": {
                                "currency": order.currency.lower(),
                                "unit_amount": to_stripe(price, order.currency),
                                "product_data": {"name": name},
                            },
                        }
                        for name, quantity, price in items
                    ],
                    "client_reference_id": str(order.id),
                    "payment_intent_data": {"description": order.title, "metadata": ours},
                    "success_url": order.return_url,
                    "cancel_url": order.back_url,
                    "expires_at": int(order.expires_at.timestamp()),
                    **_prefilled(order.email),
                },
                {"idempotency_key": f"open-{order.id}"},
            )
        return Session.read(session.to_dict())

    def session(self, session_id: str) -> Session:
        """Fetch a session from Stripe."""
        with _calling_stripe():
            return Session.read(self._client.v1.checkout.sessions.retrieve(session_id).to_dict())

    def expire(self, session_id: str) -> Session:
        """Expire a session if it is still open, and return what became of it."""
        if not (found := self.session(session_id)).url:
            return found
        with suppress(Rejected), _calling_stripe():
            session = self._client.v1.checkout.sessions.expire(
                session_id, options={"idempotency_key": f"expire-{session_id}"[:255]}
            )
            return Session.read(session.to_dict())
        return self.session(session_id)

    def refund(self, id: UUID, intent_id: str, amount: int, currency: str) -> StripeRefund:
        with _calling_stripe():
            refund = self._client.v1.refunds.create(
                {
                    "payment_intent": intent_id,
                    "amount": to_stripe(amount, currency),
                    "metadata": {OURS: str(id)},
                },
                {"idempotency_key": f"refund-{id}"},
            )
        return StripeRefund.read(refund.to_dict())

    def refunds_of(self, intent_id: str) -> list[StripeRefund]:
        return self._refunds({"payment_intent": intent_id})

    def refunds_since(self, since: datetime) -> list[StripeRefund]:
        return self._refunds({"created": {"gte": int(since.timestamp())}})

    def disputes_since(self, since: datetime) -> list[StripeDispute]:
        with _calling_stripe():
            pages = self._client.v1.disputes.list(
                {"created": {"gte": int(since.timestamp())}, "limit": 100}
            )
            return [StripeDispute.read(each.to_dict()) for each in pages.auto_paging_iter()]

    def fee_for(self, intent_id: str, currency: str) -> int | None:
        """Return Stripe's fee for a payment, or None if Stripe has yet to work it out."""
        with _calling_stripe():
            charges = self._client.v1.charges.list(
                {"payment_intent": intent_id, "expand": ["data.balance_transaction"]}
            )
        moved = (each.to_dict()["balance_transaction"] for each in charges.data if each.paid)
        return next((_fee_in(each, currency) for each in moved if each), None)

    def check_may_refund(self) -> None:
        """Raise `BadKey` if the key may not refund, by refunding a payment that does not exist.

        A key without the permission is refused before Stripe looks for the payment.
        """
        with suppress(Rejected):
            self.refund(uuid4(), "pi_none", 1, "USD")

    def _refunds(self, which: "RefundListParams") -> list[StripeRefund]:
        """Return the matching refunds, earliest first."""
        with _calling_stripe():
            pages = self._client.v1.refunds.list({**which, "limit": 100})
            return [StripeRefund.read(each.to_dict()) for each in pages.auto_paging_iter()][::-1]


def read_webhook(body: bytes, signature: str, secret: str) -> Session | StripeRefund | None:
    """Return the session or refund that a webhook reports, or None for anything else.

    Raise ValueError unless it is fresh and signed with this secret.
    """
    stripe = _sdk()
    try:
        stripe.WebhookSignature.verify_header(body, signature, secret, WEBHOOK_SECONDS)
        event = json.loads(body)
        if event["type"] not in WEBHOOK_EVENTS:
            return None
        kind = StripeRefund if event["type"].startswith("refund.") else Session
        return kind.read(event["data"]["object"])
    except (stripe.StripeError, KeyError, TypeError, AttributeError, ArithmeticError) as error:
        raise ValueError from error


@cache
def _sdk() -> ModuleType:
    """Import Stripe's SDK on first use. It is large, and most sites never take a card payment."""
    stripe = import_module("stripe")
    vars(stripe)["enable_telemetry"] = False
    return stripe


@contextmanager
def _calling_stripe() -> Iterator[None]:
    """Limit the calls made at once, and turn the SDK's errors into ours, with any key hidden."""
    stripe = _sdk()
    if not _call_slots.acquire(timeout=SECONDS_FOR_A_TURN):
        raise Unreachable(_("Stripe did not answer."))
    try:
        yield
    except stripe.StripeError as error:
        reason = re.sub(r"\b[rs]k_\w+_[\w*.]+", "…", error.user_message or "")[:PROBLEM_LENGTH]
        if isinstance(error, stripe.AuthenticationError | stripe.PermissionError):
            raise BadKey(reason) from None
        if isinstance(error, stripe.InvalidRequestError | stripe.CardError):
            raise Rejected(reason, error.code) from None
        raise Unreachable(_("Stripe did not answer.")) from None
    finally:
        _call_slots.release()


def _fee_in(transaction: Mapping[str, Any], currency: str) -> int:
    """Return a fee in the payment's currency. Stripe gives it in the one that it pays out."""
    return from_stripe(round(transaction["fee"] / (transaction["exchange_rate"] or 1)), currency)


def _prefilled(email: str) -> "SessionCreateParams":
    return {"customer_email": email} if email else {}


def _checked_id(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"\w{1,255}", value, re.ASCII)):
        raise ValueError("That is not an id of Stripe's.")
    return value
