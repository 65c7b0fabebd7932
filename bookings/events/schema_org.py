"""Describe an event as schema.org data, which search engines show as a listing."""

import re

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from bookings.events.capacity import Occupancy
from bookings.events.models import Event
from bookings.events.offers import Offer, offers_of
from core.ui.links import shareable
from core.ui.money import major_units
from core.ui.templatetags.ui import unmarked

SCHEMA = "https://schema.org"
# An address is one line of text. Only one that ends like "Austin, TX 78701" can be taken apart.
WITH_A_STATE = re.compile(
    r"(?P<streetAddress>.+), (?P<addressLocality>[^,]+?),? (?P<addressRegion>[A-Z]{2})"
    r",? (?P<postalCode>\d{5}(?:-\d{4})?)"
)


def structured_data(request: HttpRequest, filling: Occupancy) -> dict[str, object]:
    """Return the JSON-LD for an event's page."""
    event, venue = filling.event, filling.event.venue
    url, picture = shareable(request, event.get_absolute_url()), event.picture or venue.logo
    image = reverse("picture", args=[picture]) if picture else static("ui/preview.png")
    offers = [_offer(each, filling, url) for each in offers_of(event)]
    data = {
        "@context": SCHEMA,
        "@type": "SocialEvent",
        "name": event.title,
        "description": unmarked(event.description),
        "url": url,
        "image": shareable(request, image),
        "startDate": venue.local(event.starts_at).isoformat(),
        "endDate": venue.local(event.stated_end or event.ends_at).isoformat(),
        "eventStatus": f"{SCHEMA}/{'EventCancelled' if event.is_cancelled else 'EventScheduled'}",
        "eventAttendanceMode": f"{SCHEMA}/OfflineEventAttendanceMode",
        "location": {"@type": "Place", "name": venue.name, "address": _postal_address(event)},
        "organizer": {
            "@type": "Organization",
            "name": venue.name,
            "url": shareable(request, venue.get_absolute_url()),
        },
        "maximumAttendeeCapacity": event.seats,
        "typicalAgeRange": event.min_age and f"{event.min_age}-",
        "offers": offers or _offer(Offer("", event.price), filling, url),
    }
    return {name: value for name, value in data.items() if value}


def _postal_address(event: Event) -> dict[str, str]:
    parts = {"streetAddress": event.street} if event.street else {"name": event.venue.name}
    found = WITH_A_STATE.fullmatch(event.street)
    return {"@type": "PostalAddress", **(found.groupdict() if found else parts)}


def _offer(offer: Offer, filling: Occupancy, url: str) -> dict[str, str]:
    event, is_gone = filling.event, filling.is_full or offer.is_sold_out
    window = {"validFrom": event.booking_opens_at, "validThrough": offer.until}
    return {
        "@type": "Offer",
        **({"name": offer.name} if offer.name else {}),
        "url": event.booking_url or url,
        "price": str(major_units(offer.price, event.currency)),
        "priceCurrency": event.currency,
        "availability": f"{SCHEMA}/{'SoldOut' if is_gone else 'InStock'}",
        **{name: event.venue.local(at).isoformat() for name, at in window.items() if at},
    }
