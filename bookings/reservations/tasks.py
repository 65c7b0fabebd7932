from uuid import UUID

from django.utils.translation import gettext, gettext_lazy

from bookings.events.calendar import calendar_file
from bookings.reservations.models import Ticket
from core.outbox.jobs import job
from core.outbox.mail import compose


@job("reservations.mail_ticket", gettext_lazy("Sending a ticket"))
def mail_ticket(booking_id: str, site: str) -> None:
    tickets = list(Ticket.objects.live().whole().filter(booking=UUID(booking_id)))
    if not tickets:
        return
    ticket, *guests = tickets
    event = ticket.booking.event
    mail = compose(
        ticket.booking.email,
        gettext("Your ticket for %(title)s") % {"title": event.title},
        "reservations/mail/ticket",
        {"ticket": ticket, "guests": guests, "event": event, "site": site},
        sender=event.venue.name,
    )
    calendar = calendar_file(event, site + event.get_absolute_url())
    mail.attach("bunco.ics", calendar.decode(), "text/calendar")
    mail.send()
