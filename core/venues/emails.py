"""Send a short mail with one link, to someone who can unsubscribe from it."""

from core.mail.composing import compose
from core.venues.models import Role, Venue
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path


def send_note(venue: Venue, to: str, subject: str, text: str, site: str, path: str) -> None:
    """Mail a short text with a link to `path`, unless the address has unsubscribed."""
    if not has_unsubscribed(venue, to):
        context, stop = {"text": text, "link": site + path}, site + unsubscribe_path(venue, to)
        compose(to, subject, "venues/mail/note", context, venue.name, unsubscribe=stop).send()


def email_managers(venue: Venue, subject: str, text: str, site: str, path: str) -> None:
    """Send a note to each of the venue's owners and managers."""
    for to in venue.staff.exclude(role=Role.HOST).values_list("user__email", flat=True):
        send_note(venue, to, subject, text, site, path)
