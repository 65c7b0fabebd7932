"""Work out the treasurer's report: what a night raised, who still owes, and whom to thank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.door.volunteers import volunteers_of
from bookings.events.models import Event
from bookings.payments.models import Payment, PaymentLine
from bookings.payments.seat_sync import amount_without_seat
from bookings.reservations.bills import bill_of
from bookings.reservations.models import STANDING, Booking, Purchase
from core.players.names import search_key
from games.draws.donors import donors_of
from league.reports.ledger import Ledger, ledger_of
from league.reports.lines import BY_CARD, METHODS, Kind, Line

GOING_OUT = (Kind.RAFFLE, Kind.PRIZE, Kind.EXPENSE)


class Source(TextChoices):
    TICKETS = "tickets", _("Tickets")
    EXTRAS = "extras", _("Extras")
    RAFFLES = "raffles", _("Raffle tickets")
    GIFTS = "gifts", _("Gifts")
    OTHER = "other", _("Other income")
    STAKES = "stakes", _("Players’ stakes")
    NOT_RETURNED = "not_returned", _("Canceled or overpaid, and not returned")


SOURCE_OF = {
    Purchase.Kind.EXTRA: Source.EXTRAS,
    Purchase.Kind.CHANCES: Source.RAFFLES,
    Purchase.Kind.GIFT: Source.GIFTS,
}


@dataclass(frozen=True, slots=True)
class Sum:
    """This is one row of figures. Its `parts` add up to it."""

    key: str
    name: str
    amount: int  # In minor units. What goes out is below zero.
    parts: Sequence["Sum"] = ()


@dataclass(frozen=True, slots=True)
class Person:
    """This is someone who owes, or who is to be thanked."""

    name: str
    what: str
    amount: int | None = None
    email: str = ""


@dataclass(frozen=True, slots=True)
class Report:
    """The sources and the methods are two ways to split the same money."""

    by_source: list[Sum]
    by_method: list[Sum]
    went_out: list[Sum]
    owing: list[Person]
    givers: list[Person]
    sponsors: list[Person]
    donors: list[Person]  # Of prizes.
    volunteers: list[Person]
    disputed: int = 0  # What banks have taken back. Like the fees, it is not taken off.
    kept: int = 0  # Card money for what was given up after the refund cut-off.

    @property
    def came_in(self) -> int:
        return sum(each.amount for each in self.by_source)

    @property
    def not_returned(self) -> int:
        """Return the part of what came in that pays for nothing."""
        return sum(each.amount for each in self.by_source if each.key == Source.NOT_RETURNED)

    @property
    def may_go_back(self) -> int:
        """Return the part of `not_returned` that the refund terms do not let the venue keep."""
        return self.not_returned - self.kept

    @property
    def paid_out(self) -> int:
        """Return all that went out, which is below zero."""
        return sum(each.amount for each in self.went_out)

    @property
    def raised(self) -> int:
        """Return what is left after all that went out, which is the ledger's `net`."""
        return self.came_in + self.paid_out

    @property
    def shortfall(self) -> int:
        """Return how much more went out than came in."""
        return max(-self.raised, 0)

    @property
    def owed(self) -> int:
        return sum(each.amount or 0 for each in self.owing)


def report_of(event: Event) -> Report:
    ledger = ledger_of(event)
    standing = event.bookings.filter(status__in=[] if event.is_cancelled else STANDING)
    parties = list(standing.prefetch_related("tickets__kind", "tickets__player", "purchases"))
    parties.sort(key=lambda each: search_key(each.name))
    methods = Counter[str]()
    for line in (each for each in ledger.lines if each.kind not in GOING_OUT):
        methods[_method_of(line)] += line.amount
    return Report(
        by_source=list(_by_source(event, ledger, parties)),
        by_method=[
            Sum(key, str(name), methods[key]) for key, name in METHODS.items() if methods[key]
        ],
        went_out=[each for kind in GOING_OUT if (each := _of_kind(ledger, kind)).amount],
        owing=[_owing(each) for each in parties if each.owed and not each.imported],
        givers=sorted(_givers(event, parties), key=lambda each: -(each.amount or 0)),
        sponsors=[Person(each.name, gettext("Sponsor")) for each in event.sponsors.all()],
        donors=list(_donors(event)),
        volunteers=[Person(name, gettext("Volunteer")) for name in volunteers_of(event)],
        disputed=ledger.disputed,
        kept=sum(Payment.objects.filter(booking__event=event).values_list("kept", flat=True)),
    )


def _method_of(line: Line) -> str:
    """Return how a line's money came in. A refund comes off the cards, however it went back."""
    return BY_CARD if line.kind is Kind.REFUND else line.method or "cash"


def _by_source(event: Event, ledger: Ledger, parties: Sequence[Booking]) -> Iterator[Sum]:
    parts = {source: Counter[str]() for source in SOURCE_OF.values()}
    purchases = Purchase.objects.standing_or_spent().filter(booking__event=event)
    for purchase in purchases.select_related("raffle"):
        name = purchase.raffle.name if purchase.raffle else purchase.name
        parts[SOURCE_OF[Purchase.Kind(purchase.kind)]][name] += purchase.received
    sums = [
        _sum(Source.TICKETS, _paid_for_seats(event, parties)),
        *(_sum(source, sum(each.values()), each) for source, each in parts.items()),
        _sum(Source.OTHER, *_total_and_parts(ledger, Kind.INCOME)),
        _sum(Source.STAKES, ledger.totals[Kind.POT]),
    ]
    came_in = sum(each.amount for each in ledger.lines if each.kind not in GOING_OUT)
    sums.append(_sum(Source.NOT_RETURNED, came_in - sum(each.amount for each in sums)))
    return (each for each in sums if each.amount)


def _paid_for_seats(event: Event, parties: Sequence[Booking]) -> int:
    """Return what pays for these parties' seats, less what was refunded though the seats stand."""
    paid = sum(each.by_card + each.door_money for party in parties for each in party.tickets.all())
    payments = Payment.objects.filter(status=Payment.Status.PAID, booking__event=event)
    refunded = payments.exclude(refunds=None).select_related("booking__event")
    for payment in refunded.prefetch_related("refunds", "lines"):
        if payment.is_itemized:
            paid -= sum(each.refunded for each in payment.lines.all() if each.ticket_id)
        elif payment.booking.stands:
            paid += min(amount_without_seat(payment), 0)
    return paid


def _total_and_parts(ledger: Ledger, kind: Kind) -> tuple[int, Counter[str]]:
    parts = Counter[str]()
    for line in (each for each in ledger.lines if each.kind is kind):
        parts[line.name] += line.amount
    return sum(parts.values()), parts


def _of_kind(ledger: Ledger, kind: Kind) -> Sum:
    total, parts = _total_and_parts(ledger, kind)
    return _sum(kind, total, parts if kind is Kind.EXPENSE else None)


def _sum(of: Source | Kind, amount: int, parts: Counter[str] | None = None) -> Sum:
    named = [Sum(of.value, name, n) for name, n in (parts or {}).items() if name and n]
    return Sum(of.value, str(of.label), amount, named)


def _owing(party: Booking) -> Person:
    unpaid = dict.fromkeys(each.name for each in bill_of(party) if each.due)
    return Person(party.name, ", ".join(unpaid), party.owed, party.email)


def _givers(event: Event, parties: Sequence[Booking]) -> Iterator[Person]:
    """Yield each person who gave. Someone who has erased her data cannot be thanked.

    A gift by card is its payer's, even if she has since handed her booking to a substitute.
    """
    lines = PaymentLine.objects.filter(
        payment__booking__event=event, kind=Purchase.Kind.GIFT, used__gt=0
    )
    payers = {each.purchase_id: each.payment for each in lines.select_related("payment")}
    for party in parties:
        given = Counter[tuple[str, str]]()
        for gift in (each for each in party.purchases.all() if each.kind == Purchase.Kind.GIFT):
            payment = payers.get(gift.pk)
            if payment and payment.is_an_earlier_bookers:
                given[payment.name, payment.email] += gift.received
            elif not party.own_ticket.player.is_erased:
                given[party.name, party.email] += gift.received
        for (name, email), amount in given.items():
            if amount and name != gettext("Former player"):
                yield Person(name, gettext("Gift"), amount, email)


def _donors(event: Event) -> Iterator[Person]:
    """Yield each donor of prizes, but not the words that replace an erased one's name."""
    for name, gave in donors_of(event):
        if name != gettext("Former player"):
            yield Person(name, ", ".join(gave))
