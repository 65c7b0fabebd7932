"""Compute the figures of each night that a venue played."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from bookings.payments.models import Payment, Refund
from bookings.reservations.models import PaidBy, Status, Ticket
from core.venues.models import Venue
from games.nights.models import Entrant, Night
from games.prizes.models import Share
from league.people.identity import people_at


@dataclass(frozen=True, slots=True)
class NightFigures:
    event: UUID
    day: date
    title: str
    seats: int
    booked: int
    came: int  # Checked in, or played.
    new: int
    returning: int
    takings: int  # At the door and by card, less refunds. In minor units, as is `prize_money`.
    prizes: int
    prize_money: int

    @property
    def no_shows(self) -> int:
        return self.booked - self.came

    @property
    def empty(self) -> int:
        return max(self.seats - self.booked, 0)


def night_figures(venue: Venue, first: date, last: date) -> list[NightFigures]:
    """Return the figures of each finished night from `first` to `last`, in order.

    Imported nights have no bookings, so they only show who is returning.
    """
    nights = Night.objects.filter(
        event__venue=venue,
        status=Night.Status.FINISHED,
        played_on__range=(first, last),
        imported=None,
    )
    live = Q(booking__status=Status.CONFIRMED)
    played = Exists(
        Entrant.objects.filter(night=OuterRef("booking__event"), player=OuterRef("player"))
    )
    tickets = (
        Ticket.objects.filter(booking__event__in=nights.values("event"))
        .values_list("booking__event")
        .annotate(
            booked=Count("pk", filter=live),
            came=Count("pk", filter=live & (Q(checked_in_at__isnull=False) | Q(played))),
            takings=Sum("paid", filter=Q(paid_by=PaidBy.DOOR), default=0),
        )
    )
    shares = Share.objects.filter(award__night__in=nights).values_list("award__night")
    door_figures = {pk: figures for pk, *figures in tickets}
    prizes = {
        pk: figures for pk, *figures in shares.annotate(Count("pk"), money=Sum("amount", default=0))
    }
    newness, card_payments = _new_and_returning(venue, last), _card_payment_takings(venue)
    rows = []
    for night in nights.select_related("event").order_by("played_on", "event__starts_at"):
        booked, came, takings = door_figures.get(night.pk, (0, 0, 0))
        counts, event = newness[night.pk], night.event
        day = night.played_on or first
        rows.append(
            NightFigures(
                night.pk,
                day,
                event.title,
                event.seats,
                booked,
                came,
                counts[True],
                counts[False],
                takings + card_payments[night.pk],
                *prizes.get(night.pk, (0, 0)),
            )
        )
    return rows


def _card_payment_takings(venue: Venue) -> Counter[UUID]:
    paid = Payment.objects.filter(booking__event__venue=venue, status=Payment.Status.PAID)
    taken = paid.values_list("booking__event").annotate(total=Sum(F("seats") * F("seat_price")))
    never_went = [Refund.Status.FAILED, Refund.Status.REPLACED]
    refunds = Refund.objects.filter(payment__in=paid).exclude(status__in=never_went)
    back = refunds.values_list("payment__booking__event").annotate(Sum("amount"))
    return Counter(dict(taken)) - Counter(dict(back))


def _new_and_returning(venue: Venue, last: date) -> dict[UUID, Counter[bool]]:
    """Count each night's players by whether they had never played at the venue before."""
    people, seen = people_at([venue]), set[UUID]()
    counts: dict[UUID, Counter[bool]] = defaultdict(Counter)
    entrants = Entrant.objects.filter(
        night__event__venue=venue, night__played_on__lte=last, card__isnull=False
    )
    for night, player in entrants.order_by(
        "night__played_on", "night__event__starts_at"
    ).values_list("night", "player"):
        counts[night][people.of(player) not in seen] += 1
        seen.add(people.of(player))
    return counts
