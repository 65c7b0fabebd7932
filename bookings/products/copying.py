"""Give a copy of an event the original's price list and raffles, with nothing sold."""

from uuid import uuid4

from bookings.events.models import Event


def copy_price_list(event: Event, copy: Event) -> None:
    """Copy the products. Each last day moves with the night, by as much on the venue's clock."""
    if not event.has_price_list:
        return
    venue, later = event.venue, copy.local_start - event.local_start
    raffles = {each.pk: each for each in event.raffles.all()}
    for raffle in raffles.values():
        raffle.pk, raffle.event, raffle.is_closed = uuid4(), copy, False
        raffle.save(force_insert=True)
    for kind in event.ticket_kinds.listed():
        kind.pk, kind.event = uuid4(), copy
        kind.until = kind.until and venue.instant(venue.wall(kind.until) + later)
        kind.save(force_insert=True)
    for extra in event.extras.listed():
        extra.pk, extra.event = uuid4(), copy
        extra.raffle = raffles[extra.raffle_id] if extra.raffle_id else None
        extra.save(force_insert=True)
    copy.has_price_list, copy.takes_gifts = True, event.takes_gifts
    copy.chances_by_card = event.chances_by_card
    copy.save(update_fields=["has_price_list", "takes_gifts", "chances_by_card"])
