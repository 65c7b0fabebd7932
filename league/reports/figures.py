"""Compute the figures of each night that a venue played, or took money for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from bookings.events.models import Event
from bookings.payments.models import TOTAL_AMOUNT, Payment, Refund
from bookings.reservations.models import Status, Taking, Ticket
from core.venues.models import Venue
from games.nights.models import Entrant, Night
from games.prizes.models import Share
from league.people.identity import people_known_to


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
    currency: str = ""
    is_scored: bool = True
    has_a_limit: bool = True  # A quick game or a keyed-in night gets a seat for whoever came.

    @property
    def no_shows(self) -> int:
        return self.booked - self.came

    @property
    def empty(self) -> int:
        return max(self.seats - self.booked, 0)


def night_figures(venue: Venue, first: date, last: date) -> list[NightFigures]:
    """Return the figures of each night from `first` to `last`, in order.

    A night counts once it is finished, or once its time has come if it has any money. Imported
    nights have no bookings, so they only show who is returning.
    """
    nights = Night.objects.filter(
        event__venue=venue,
        status=Night.Status.FINISHED,
        played_on__range=(first, last),
        imported=None,
    )
    takings = _takings(venue)
    unscored = {
        event: day
        for event in _never_scored(venue)
        if takings[event.pk] and first <= (day := event.local_start.date()) <= last
    }
    days = {each.event: each.played_on or first for each in nights.select_related("event")}
    days |= unscored
    shares = Share.objects.filter(award__night__in=nights).values_list("award__night")
    prizes = {
        pk: figures for pk, *figures in shares.annotate(Count("pk"), money=Sum("amount", default=0))
    }
    attendance, newness = _booked_and_came(venue), _new_and_returning(venue, last)
    rows = []
    for event in sorted(days, key=lambda each: (days[each], each.starts_at)):
        booked, came = attendance.get(event.pk, (0, 0))
        given, prize_money = prizes.get(event.pk, (0, 0))
        rows.append(
            NightFigures(
                event.pk,
                days[event],
                event.title,
                0 if event.is_cancelled else event.seats,
                booked,
                came,
                newness[event.pk][True],
                newness[event.pk][False],
                takings[event.pk],
                given,
                prize_money,
                event.currency,
                is_scored=event not in unscored,
                has_a_limit=event.planned_seats is not None,
            )
        )
    return rows


def _never_scored(venue: Venue) -> QuerySet[Event]:
    finished = Night.objects.filter(event__venue=venue, status=Night.Status.FINISHED)
    return venue.events.filter(starts_at__lte=timezone.now()).exclude(pk__in=finished.values("pk"))


def _booked_and_came(venue: Venue) -> dict[UUID, tuple[int, int]]:
    played = Exists(
        Entrant.objects.filter(night=OuterRef("booking__event"), player=OuterRef("player"))
    )
    tickets = Ticket.objects.filter(
        booking__event__venue=venue,
        booking__event__is_cancelled=False,
        booking__status=Status.CONFIRMED,
    )
    counted = tickets.values_list("booking__event").annotate(
        booked=Count("pk"), came=Count("pk", filter=Q(checked_in_at__isnull=False) | Q(played))
    )
    return {pk: (booked, came) for pk, booked, came in counted}


def _takings(venue: Venue) -> Counter[UUID]:
    at_the_door = Taking.objects.filter(event__venue=venue).order_by().values_list("event")
    return Counter(dict(at_the_door.annotate(Sum("amount")))) + _card_payment_takings(venue)


def _card_payment_takings(venue: Venue) -> Counter[UUID]:
    paid = Payment.objects.filter(booking__event__venue=venue, status=Payment.Status.PAID)
    taken = paid.values_list("booking__event").annotate(total=TOTAL_AMOUNT)
    never_went = [Refund.Status.FAILED, Refund.Status.REPLACED]
    refunds = Refund.objects.filter(payment__in=paid).exclude(status__in=never_went)
    back = refunds.values_list("payment__booking__event").annotate(Sum("amount"))
    return Counter(dict(taken)) - Counter(dict(back))


def _new_and_returning(venue: Venue, last: date) -> dict[UUID, Counter[bool]]:
    """Count each night's players by whether they had never played at the venue before."""
    people, seen = people_known_to(venue), set[UUID]()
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
