"""Say what the pictures that are made for a night show."""

from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.ui.dates import full_moment
from core.ui.picture_cards import PictureCard


def card_for(event: Event, title: str, *lines: str) -> PictureCard:
    """Return a picture in a night's theme."""
    return PictureCard(title, lines, event.decor, event.venue.accent, _("Bunco night"))


def preview_card(event: Event) -> PictureCard:
    """Return the picture that chat apps show with a link to the night."""
    when = _("Canceled") if event.is_cancelled else full_moment(event.starts_at, event.venue)
    return card_for(event, event.title, when, event.venue.name)
