"""Describe and check everything about an event that staff choose."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from bookings.events.models import MAX_PARTY, Admission, Event, Status, Visibility
from bookings.events.questions import Options, options_of, questions_from
from core.refusal import Invalid
from core.ui.money import format_money
from core.venues.models import Venue

YEARS = range(2000, 2100)
WINDOW = ("booking_opens_at", "booking_closes_at")


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan holds the fields of an event that staff choose, apart from any saved event."""

    title: str
    starts_at: datetime
    seats: int
    status: Status
    description: str = ""
    theme: str = ""
    picture: str = ""
    address: str = ""
    min_age: int | None = None
    visibility: str = Visibility.PUBLIC
    booking_opens_at: datetime | None = None
    booking_closes_at: datetime | None = None
    booking_url: str = ""
    largest_party: int = MAX_PARTY
    questions: Sequence[str] = ()
    entry: str = Admission.FREE
    price: int = 0
    pay_url: str = ""
    currency: str = ""  # Left empty, a new event gets its venue's, and any other keeps its own.
    question_options: Options = field(default_factory=dict)  # Any for no question are dropped.
    decor: str = ""
    doors_minutes: int | None = None
    length_minutes: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "questions", list(dict.fromkeys(self.questions)))
        asked = questions_from(self.questions, self.question_options)
        object.__setattr__(self, "question_options", options_of(asked))
        for name in ("starts_at", *WINDOW):
            check_year(name, getattr(self, name))

    def check(self, venue: Venue) -> None:
        """Raise `Invalid` if the booking window or the way to pay does not make sense."""
        opens, closes = self.booking_opens_at, self.booking_closes_at
        if opens and opens >= min(closes or self.starts_at, self.starts_at):
            reason = _("Booking must open before it closes, and before the night starts.")
            raise Invalid("booking_opens_at", reason)
        if self.entry == Admission.FREE and self.price:
            raise Invalid("entry", _("There is a price, so say how it is paid."))
        if self.entry != Admission.FREE and not self.price:
            raise Invalid("price", _("Enter the price of a seat, or make the night free."))
        if self.entry == Admission.LINK and not self.pay_url:
            raise Invalid("pay_url", _("Enter the link where people pay."))
        if self.entry == Admission.CARD:
            self._check_card_payments(venue)

    def _check_card_payments(self, venue: Venue) -> None:
        if venue.least_charge is None:
            raise Invalid("entry", _("To take cards, the owner must first connect Stripe."))
        if self.currency not in ("", venue.currency):
            reason = _("Cards are charged in %(currency)s, so move this night to that first.")
            raise Invalid("entry", reason % {"currency": venue.currency})
        if self.price < venue.least_charge:
            least = format_money(venue.least_charge, venue)
            raise Invalid("price", _("Stripe charges no less than %(least)s.") % {"least": least})

    @classmethod
    def of(cls, event: Event) -> "Plan":
        return cls(**{each.name: getattr(event, each.name) for each in fields(cls)})

    def changes_from(self, before: "Plan") -> dict[str, Any]:
        """Return the fields in which this plan differs from an earlier one, with their values."""
        old = asdict(before)
        return {name: value for name, value in asdict(self).items() if value != old[name]}

    def moved_to(self, wall: datetime, venue: Venue) -> "Plan":
        """Return the plan with a new start, given on the venue's clock.

        The booking window moves with it, by the same amount on that clock.
        """
        check_year("starts_at", wall)
        by = wall - venue.wall(self.starts_at)
        opens, closes = (
            edge and venue.instant(venue.wall(edge) + by)
            for edge in (self.booking_opens_at, self.booking_closes_at)
        )
        return replace(
            self, starts_at=venue.instant(wall), booking_opens_at=opens, booking_closes_at=closes
        )


def check_year(field: str, when: datetime | None) -> None:
    """Raise `Invalid` for this field unless the year is from 2000 to 2099."""
    if when and when.year not in YEARS:
        raise Invalid(field, _("Choose a date from the years 2000 to 2099."))
