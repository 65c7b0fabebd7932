"""List every sum that came in or went out for one event.

The totals are sums of these lines alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from bookings.payments.models import Payment, Reason
from bookings.reservations.models import PaidBy, Ticket
from core.ui.money import format_money
from games.nights.house import House
from games.nights.models import Card
from games.nights.storage.queries import started_nights
from games.prizes.awarding import awards_of
from games.prizes.wording import category_name


class Kind(TextChoices):
    CARD = "card", _("Cards")
    REFUND = "refund", _("Refunds")
    DOOR = "door", _("At the door")
    POT = "pot", _("Into the pot")
    PRIZE = "prize", _("Prize money")


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    name: str
    what: str
    amount: int  # In minor units. What goes out is below zero.
    at: datetime | None = None
    payment: UUID | None = None
    owed: int = 0  # It has yet to go out, and so is in no total.


@dataclass(frozen=True, slots=True)
class Ledger:
    lines: list[Line]

    @property
    def totals(self) -> dict[Kind, int]:
        return {kind: sum(each.amount for each in self.lines if each.kind is kind) for kind in Kind}

    @property
    def net(self) -> int:
        return sum(each.amount for each in self.lines)

    @property
    def owed(self) -> int:
        return sum(each.owed for each in self.lines)


def ledger_of(event: Event) -> Ledger:
    return Ledger([*_card_payment_lines(event), *_door_lines(event), *_pot_and_prize_lines(event)])


def _seats_in_words(count: int) -> str:
    return ngettext("%(count)s seat", "%(count)s seats", count) % {"count": count}


def _join_notes(*notes: object) -> str:
    return " · ".join(map(str, filter(None, notes)))


def _card_payment_lines(event: Event) -> Iterator[Line]:
    paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
    whole = paid.select_related("promo", "booking__event__venue").prefetch_related("refunds")
    for payment in whole.order_by("paid_at"):
        name, kept = payment.name, {"amount": format_money(payment.kept, payment)}
        what = _join_notes(
            _seats_in_words(payment.seats),
            payment.promo and payment.promo.code,
            payment.kept and gettext("%(amount)s kept after the cut-off") % kept,
            payment.is_test and gettext("Test"),
        )
        yield Line(Kind.CARD, name, what, payment.amount, payment.paid_at, payment.pk)
        for refund in (each for each in payment.refunds.all() if each.is_promised):
            stands = refund.reason == Reason.IN_STRIPE and payment.booking.is_confirmed
            what = _join_notes(
                refund.get_reason_display(),
                refund.status != refund.Status.SUCCEEDED and refund.get_status_display(),
                stands and gettext("Her booking stands"),
            )
            out, owed = (0, refund.amount) if refund.has_failed else (refund.amount, 0)
            yield Line(Kind.REFUND, name, what, -out, refund.created_at, payment.pk, owed)


def _door_lines(event: Event) -> Iterator[Line]:
    tickets = Ticket.objects.filter(booking__event=event, paid__isnull=False)
    parties = defaultdict(list)
    for ticket in tickets.exclude(paid_by=PaidBy.CARD).select_related("booking"):
        parties[ticket.booking].append(ticket)
    for booking in sorted(parties, key=lambda each: each.created_at):
        ways = Counter(each.paid_by for each in parties[booking])
        what = _join_notes(
            _seats_in_words(ways.total()),
            ways[PaidBy.GIFT] and gettext("%(count)s free") % {"count": ways[PaidBy.GIFT]},
            (event.is_cancelled or not booking.is_confirmed)
            and gettext("Cancelled, and not given back"),
        )
        yield Line(Kind.DOOR, booking.name, what, sum(each.paid or 0 for each in parties[booking]))


def _pot_and_prize_lines(event: Event) -> Iterator[Line]:
    if not (night := started_nights().filter(pk=event.pk).first()) or not night.is_finished:
        return
    if stake := House.stored(night.rules).prizes.stake:
        players = Card.objects.filter(entrant__night=night).count()
        what = ngettext("%(count)s player at %(stake)s", "%(count)s players at %(stake)s", players)
        what %= {"count": players, "stake": format_money(stake, event.venue)}
        yield Line(Kind.POT, gettext("The pot"), what, stake * players)
    for award in awards_of(night).filter(amount__gt=0):
        prize = category_name(award.category)
        if award.is_given:
            for share in award.shares.all():
                yield Line(Kind.PRIZE, share.entrant.name, prize, -(share.amount or 0))
        elif award.status == award.Status.UNCLAIMED:
            yield Line(Kind.PRIZE, gettext("Nobody won it"), prize, 0)
        else:
            yield Line(Kind.PRIZE, gettext("Not settled yet"), prize, 0, owed=award.amount or 0)
