"""Run the jobs that email bookers, pass offers on, and warn staff of made-up bookings."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events import planning
from bookings.events.locks import lock_event
from bookings.events.models import Event, Invitation
from bookings.reservations.emails import reminders
from bookings.reservations.emails.calendars import with_invite
from bookings.reservations.emails.content import letter_for
from bookings.reservations.emails.invitees import MAIL_INVITEE, email_invitees, letter_to_invitee
from bookings.reservations.emails.notices import MAIL, Notice, email_all_bookers
from bookings.reservations.emails.staff_messages import letter_of
from bookings.reservations.floods import suspects
from bookings.reservations.lookups import whole_booking
from bookings.reservations.models import Message
from bookings.reservations.waitlist import advance_waitlist
from core.outbox.jobs import job
from core.venues.emails import email_managers


@job(MAIL, _("Sending mail about a booking"))
def mail(booking_id: str, notice: str, site: str) -> None:
    """Send one notice about a booking, if it still applies."""
    booking = whole_booking(UUID(booking_id))
    if booking and booking.email and (letter := letter_for(booking, Notice(notice))):
        if notice == Notice.TICKET:
            reminders.plan_reminders(booking.event, site)
        with_invite(letter, booking, Notice(notice)).send(booking.email, booking.event, site)


@job(MAIL_INVITEE, _("Sending news of a night to someone who is invited"))
def mail_invitee(invitation_id: str, notice: str, site: str) -> None:
    invitation = Invitation.objects.filter(pk=int(invitation_id)).first()
    if invitation and (letter := letter_to_invitee(invitation, Notice(notice))):
        letter.send(invitation.email, invitation.event, site)


@job("reservations.mail_message", _("Sending a message from staff"))
def mail_message(message_id: str, to: str, site: str) -> None:
    if message := Message.objects.filter(pk=message_id).first():
        letter_of(message, to).send(to, message.event, site)


@job("reservations.pass_offers_on", _("Passing an offer on"), urgent=True)
@transaction.atomic
def pass_offers_on(event_id: str, site: str) -> None:
    """End an event's offers and holds that have run out, and offer their seats to the waitlist."""
    if Event.objects.filter(pk=event_id).exists():
        advance_waitlist(lock_event(UUID(event_id)), site)


@job("reservations.remind", _("Sending reminders"))
def remind(event_id: str, planned_for: str, site: str) -> None:
    if Event.objects.filter(pk=event_id).exists():
        reminders.remind(UUID(event_id), datetime.fromisoformat(planned_for), site)


@job("reservations.tell_of_move", _("Telling people of a move"), on=planning.MOVED)
def mail_moved(event_id: str, site: str) -> None:
    _email_everyone(event_id, Notice.MOVED, site)


@job("reservations.tell_of_zone", _("Telling people of a new time zone"), on=planning.REZONED)
def mail_rezoned(event_id: str, site: str) -> None:
    _email_everyone(event_id, Notice.REZONED, site)


@job("reservations.tell_called_off", _("Telling people that a night is off"), on=planning.CANCELLED)
def mail_called_off(event_id: str, site: str) -> None:
    _email_everyone(event_id, Notice.CALLED_OFF, site)


@job("reservations.tell_back_on", _("Telling people that a night is on"), on=planning.BACK_ON)
def mail_back_on(event_id: str, site: str) -> None:
    _email_everyone(event_id, Notice.BACK_ON, site)


@transaction.atomic
def _email_everyone(event_id: str, notice: Notice, site: str) -> None:
    event = Event.objects.filter(pk=event_id).first()
    if event and event.bookings.exists():
        email_all_bookers(event, notice, site)
        reminders.plan_reminders(event, site)
    if event and notice is not Notice.REZONED:
        email_invitees(event, notice, site)


@job("reservations.warn_of_flood", _("Warning of a flood of bookings"))
def warn_of_flood(event_id: str, site: str) -> None:
    """Email the venue's owner and managers if some bookings may be made up."""
    event = Event.objects.filter(pk=event_id).first()
    if event and (count := len(suspects(event))):
        subject = gettext("Are the bookings for %(title)s real?") % {"title": event.title}
        text = gettext(
            "Bookings that came from one network, or all at once: %(count)s. Look them over."
        ) % {"count": count}
        email_managers(event.venue, subject, text, site, reverse("bookings", args=[event.pk]))
