"""Check people in at the door, and record what they pay there.

Each step sets a state and never flips one, so two people can take the same step at once.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, Count, F, IntegerField, Max, Q, QuerySet, Sum, Value, When
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.movements import Method
from bookings.reservations import log_actions
from bookings.reservations.models import (
    SETTLED_WITHOUT_MONEY,
    Booking,
    PaidBy,
    Purchase,
    Status,
    Taking,
    Ticket,
    TicketQuerySet,
)
from bookings.reservations.takings import (
    add_taking,
    new_taking,
    split_over,
    takings_by_seat,
    usual_method,
)
from core.accounts.models import User
from core.audit.actions import Action
from core.audit.recording import record
from core.refusal import Refused

TICK = timedelta(microseconds=1)
# A card may have paid only the rest of a seat, after a taking that has since been undone.
UNPAID = Q(paid=None) | Q(paid_by=PaidBy.CARD, price__gt=F("paid") + F("part_paid"))


@dataclass(frozen=True, slots=True)
class DoorFigures:
    """These are the head counts and the money that the door shows."""

    booked: int
    here: int
    owing: int  # People who are here and have not paid.
    owed: int  # By those people, and for the purchases of their parties and of supporters.
    takings: int  # At the door.
    prepaid: int  # People who paid by card, or elsewhere.
    to_give_back: int  # The part of the takings that pays for nothing.
    cash: int = 0  # The part of the takings that is cash.


def guest_list(event: Event) -> TicketQuerySet:
    """Return the ticket of everyone who holds a seat, in the order in which they booked."""
    tickets = Ticket.objects.live().filter(booking__event=event).select_related("player", "booking")
    return tickets.order_by("booking__created_at", "booking", "position")


def arrived(event: Event) -> TicketQuerySet:
    """Return the tickets on the guest list that are checked in."""
    return guest_list(event).filter(checked_in_at__isnull=False)


@transaction.atomic
def check_in(tickets: QuerySet[Ticket], *, by: User | None = None) -> datetime:
    """Check in the tickets that are not checked in yet, and return the time put on them.

    No other step at the event has that time, so it tells an undo whom this one checked in.
    """
    now = timezone.now()
    for event, found in _locked(tickets.filter(checked_in_at=None)):
        _check_is_on(event)
        everyone = Ticket.objects.filter(booking__event=event)
        if last := everyone.aggregate(last=Max("checked_in_at"))["last"]:
            now = max(now, last + TICK)
        _update_tickets(found, checked_in_at=now)
        _record_for(found, by, log_actions.CHECKED_IN, log_actions.MANY_CHECKED_IN)
    return now


@transaction.atomic
def undo_check_in(tickets: QuerySet[Ticket], *, by: User | None = None) -> None:
    for _event, found in _locked(tickets.exclude(checked_in_at=None)):
        _update_tickets(found, checked_in_at=None)
        _record_for(found, by, log_actions.CHECK_IN_UNDONE, log_actions.MANY_CHECK_INS_UNDONE)


@transaction.atomic
def mark_paid(
    tickets: QuerySet[Ticket],
    price: int | None = None,
    *,
    method: Method | None = None,
    by: User | None = None,
) -> None:
    """Take what is due for each unpaid ticket, as one taking from each party.

    With a `price`, each is paid in full at that price instead.
    """
    wanted = tickets.filter(paid=None) if price is not None else tickets.filter(UNPAID)
    for booking, unpaid in _locked_parties(wanted):
        _check_is_on(booking.event)
        parts = [(e, e.due if price is None else max(price - e.part_paid, 0)) for e in unpaid]
        amount = sum(part for _ticket, part in parts)
        taking = new_taking(booking, amount, by, method=method or usual_method(booking.event))
        if amount:
            add_taking(split_over(taking, parts), in_full=True)
        if for_nothing := [each for each, part in parts if not (part or each.part_paid)]:
            _update_tickets(for_nothing, paid=0, paid_by=PaidBy.DOOR)
        record(by, log_actions.MONEY_TAKEN, booking, amount=taking.money, names=unpaid)


@transaction.atomic
def give_free(tickets: QuerySet[Ticket], *, by: User | None = None) -> None:
    """Make the unpaid tickets free of charge."""
    for booking, unpaid in _locked_parties(tickets.filter(paid=None)):
        _check_is_on(booking.event)
        _update_tickets(unpaid, paid=0, paid_by=PaidBy.GIFT)
        record(by, log_actions.MADE_FREE, booking, names=unpaid)


@transaction.atomic
def mark_unpaid(tickets: QuerySet[Ticket], *, by: User | None = None) -> None:
    """Undo what was taken for these tickets, or their being free or paid elsewhere.

    It leaves those paid by card, since only a refund undoes a card payment.
    """
    for booking, paid in _locked_parties(tickets.exclude(paid=None).exclude(paid_by=PaidBy.CARD)):
        paying = takings_by_seat(booking)
        for taking in dict.fromkeys(paying[each.pk] for each in paid if each.pk in paying):
            _undo_taking(taking, [each for each in paid if paying.get(each.pk) == taking], by)
        others = [each for each in paid if each.pk not in paying]
        for is_prepaid, action in (
            (False, log_actions.FREE_UNDONE),
            (True, log_actions.PREPAID_UNDONE),
        ):
            if seats := [each for each in others if each.is_paid_elsewhere == is_prepaid]:
                _update_tickets(seats, paid=None, paid_by=PaidBy.DOOR, paid_elsewhere=None)
                record(by, action, booking, names=seats)


def _undo_taking(taking: Taking, tickets: Sequence[Ticket], by: User | None) -> None:
    """Undo the part of a taking that paid for these tickets, which may be all of it."""
    undo = taking.reversal(by)
    undo.by_seat = {str(each.pk): undo.by_seat[str(each.pk)] for each in tickets}
    amount = sum(undo.by_seat.values()) if taking.amount else 0
    if amount != undo.amount or len(undo.by_seat) < len(taking.by_seat) or taking.by_purchase:
        undo.amount, undo.by_purchase = amount, {}
        undo.undoes, undo.undoes_part_of = None, taking
    add_taking(undo)
    record(by, log_actions.TAKING_UNDONE, taking.booking, amount=undo.money, names=tickets)


def _locked(tickets: QuerySet[Ticket]) -> Iterator[tuple[Event, list[Ticket]]]:
    """Lock each event of these tickets, and yield it with those that match under its lock."""
    for event_id in sorted(set(tickets.values_list("booking__event", flat=True))):
        event = lock_event(event_id)
        if found := list(tickets.filter(booking__event=event)):
            yield event, found


def _locked_parties(tickets: QuerySet[Ticket]) -> Iterator[tuple[Booking, list[Ticket]]]:
    for event, found in _locked(tickets):
        parties = defaultdict(list)
        for ticket in found:
            parties[ticket.booking_id].append(ticket)
        for pk, party in parties.items():
            booking = event.bookings.get(pk=pk)
            for ticket in party:
                ticket.booking = booking
            yield booking, party


def _check_is_on(event: Event) -> None:
    if event.is_cancelled:
        raise Refused("event_cancelled", _("This night is canceled."))


def _update_tickets(tickets: Sequence[Ticket], **values: datetime | int | str | None) -> None:
    parties = Booking.objects.filter(pk__in={each.booking_id for each in tickets})
    parties.update(updated_at=timezone.now())
    Ticket.objects.filter(pk__in=[each.pk for each in tickets]).update(**values)


def _record_for(tickets: Sequence[Ticket], by: User | None, named: Action, counted: Action) -> None:
    """Record a step with its people's names, or with their number if they are several parties."""
    booking = tickets[0].booking
    if all(each.booking_id == booking.pk for each in tickets):
        record(by, named, booking, names=tickets)
    else:
        record(by, counted, booking.event, count=len(tickets))


def door_figures(event: Event) -> DoorFigures:
    live = Q(booking__status=Status.CONFIRMED)
    here = live & Q(checked_in_at__isnull=False)
    # These are `Ticket.due` and `Ticket.door_money`.
    price, paid = Coalesce("price", Value(event.price)), Coalesce("paid", 0)
    is_settled = Q(paid__isnull=False) & (Q(price=None) | Q(paid_by__in=SETTLED_WITHOUT_MONEY))
    left = Case(When(is_settled, 0), default=Greatest(price - paid, 0), output_field=IntegerField())
    part = Least("part_paid", left, output_field=IntegerField())
    is_owing = Q(unpaid__gt=0) if event.has_prices else Q(paid=None)
    tickets = Ticket.objects.filter(booking__event=event).alias(unpaid=left - part)
    seats = tickets.aggregate(
        booked=Count("pk", filter=live),
        here=Count("pk", filter=here),
        owing=Count("pk", filter=here & is_owing),
        owed=Sum(left - part, filter=here, default=0),
        prepaid=Count("pk", filter=live & Q(paid_by__in=[PaidBy.CARD, PaidBy.ELSEWHERE])),
        in_full=Sum("paid", filter=live & Q(paid_by=PaidBy.DOOR), default=0),
        in_part=Sum(part, filter=live, default=0),
    )
    money = event.takings.aggregate(
        takings=Sum("amount", default=0),
        cash=Sum("amount", filter=Q(method=Method.CASH), default=0),
    )
    earned = seats.pop("in_full") + seats.pop("in_part")
    if event.has_price_list:
        purchases = Purchase.objects.standing_or_spent().filter(booking__event=event)
        has_come = Q(booking__in=arrived(event).values("booking")) | Q(booking__seats=0)
        earned += purchases.totals()["door_money"]
        seats["owed"] += purchases.filter(has_come).totals()["due"]
    if event.is_cancelled:
        earned = seats["owing"] = seats["owed"] = 0
    return DoorFigures(**seats, **money, to_give_back=money["takings"] - earned)
