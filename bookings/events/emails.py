"""Send emails about an event. Each has one shape: what happened, the night, and one button."""

from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parseaddr

from bookings.events.calendar import Invite, invite_file
from bookings.events.models import Event
from core.mail.composing import Mail, compose
from core.ui.links import has_public_address
from core.ui.qr import qr_png
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path

QR_CODE = "ticket@headtable"


@dataclass(frozen=True, kw_only=True)
class Letter:
    """A letter holds the words of one email about an event."""

    subject: str
    heading: str
    lines: Sequence[str] = ()
    message: str = ""  # Markdown that staff wrote.
    button: str
    path: str
    links: Sequence[tuple[str, str]] = ()  # Her guests' names and tickets.
    with_calendar: bool = False
    invite: Invite | None = None  # What its calendar file does, if not what the night calls for.
    with_qr_code: bool = False
    unasked: bool = False  # It is not about a booking that she made, so she can unsubscribe.
    reply_to: str = ""
    bill: Sequence[tuple[str, str]] = ()  # What she ordered, each with its amount, and the total.

    def send(self, to: str, event: Event, site: str) -> None:
        """Send the letter now, unless she did not ask for it and has unsubscribed."""
        venue, link = event.venue, site + self.path
        if self.unasked and has_unsubscribed(venue, to):
            return
        context = {"letter": self, "event": event, "site": site, "link": link, "qr_code": QR_CODE}
        mail = compose(
            to,
            self.subject,
            "events/mail/letter",
            {**context, "wifi_only": not has_public_address()},
            sender=venue.name,
            unsubscribe=site + unsubscribe_path(venue, to) if self.unasked else "",
        )
        mail.reply_to = [self.reply_to] if self.reply_to else []
        if self.with_qr_code:
            mail.pictures = {QR_CODE: qr_png(link)}
        if self.with_calendar:
            _attach_invite(mail, event, site, self.invite or Invite(event.is_cancelled))
        mail.send()


def _attach_invite(mail: Mail, event: Event, site: str, invite: Invite) -> None:
    """Attach a calendar file. People share calendars, so it has no link that changes a booking."""
    sender = parseaddr(mail.from_email)[1]
    content = invite_file(event, site, invite, sender=sender, to=mail.to[0])
    mail.calendar_method = invite.method
    mail.attach("bunco.ics", content.decode(), "text/calendar")
