"""These jobs invite people back, and book standing seats."""

from uuid import UUID

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from core.venues.emails import send_note
from league.regulars import following, inviting, standing_seats
from league.regulars.models import Follower, StandingSeat


@job("regulars.mail_confirmation", _("Asking a follower to confirm"))
def mail_confirmation(follower_id: str, site: str) -> None:
    if follower := Follower.objects.filter(pk=follower_id).first():
        following.mail_confirmation(follower, site)


@job("regulars.invite", _("Inviting people to new dates"))
def invite(of_venue: str, site: str) -> None:
    inviting.invite_to_new_dates(UUID(of_venue), site)


@job("regulars.mail_invitation", _("Sending an invitation to new dates"))
def mail_invitation(to: str, event_ids: str, site: str) -> None:
    inviting.mail_invitation(to, event_ids.split(), site)


@job("regulars.book_standing_seats", _("Booking standing seats"))
def book_standing_seats(series_id: str, site: str) -> None:
    if StandingSeat.objects.filter(series=UUID(series_id)).exists():
        standing_seats.book_standing_seats(UUID(series_id), site)


@job("regulars.mail_standing_seat", _("Sending the link to a standing seat"))
def mail_standing_seat(seat_id: str, site: str) -> None:
    if seat := StandingSeat.objects.filter(pk=seat_id).first():
        subject = gettext("Your standing seat at %(venue)s") % {"venue": seat.venue.name}
        text = gettext("A seat is kept for you at every date. Skip a week or give it up here.")
        send_note(seat.venue, seat.player.email, subject, text, site, seat.get_absolute_url())


@job("regulars.mail_changes", _("Telling a regular that her dates have changed"))
def mail_changes(seat_id: str, site: str) -> None:
    if seat := StandingSeat.objects.filter(pk=seat_id).first():
        subject = gettext("Your dates at %(venue)s have changed") % {"venue": seat.venue.name}
        text = gettext(
            "One or more later dates of your standing seat have moved, are canceled or are back on."
            " This page has them as they are now."
        )
        send_note(seat.venue, seat.player.email, subject, text, site, seat.get_absolute_url())
