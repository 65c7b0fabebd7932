"""List the tickets that an event's price list offers the public.

Price lists are in a higher package, which registers its lister here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bookings.events.models import Event


@dataclass(frozen=True, slots=True)
class Offer:
    name: str
    price: int  # In minor units.
    until: datetime | None = None
    is_sold_out: bool = False


OfferLister = Callable[["Event"], list[Offer]]
_listers: list[OfferLister] = []


def register_offer_lister(listing: OfferLister) -> None:
    _listers.append(listing)


def offers_of(event: "Event") -> list[Offer]:
    """Return the kinds of ticket whose last day has not passed. One price makes no query."""
    return [each for listing in _listers for each in listing(event)] if event.has_price_list else []
