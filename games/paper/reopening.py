"""Undoes the end of a night, whether it was played in rounds or keyed in from cards."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.planning import close_booking
from bookings.reservations.booking import cancel
from bookings.reservations.checkin import guest_list, undo_check_in
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights.hosting.rounds import queue_results, resume_play
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Ending, Night
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.paper.boxes import Figures
from games.paper.card_entry import record_card_change
from games.paper.log_actions import KEYING_UNDONE
from games.prizes.awarding import withdraw_awards


def can_reopen(night: Night) -> bool:
    """Return whether a night's end can be undone. An imported night never had one.

    Release 0.1.0 kept no ending. Of the nights that it took cards for, only those that were keyed
    in ahead of their time can be told from imported ones.
    """
    if not night.is_finished:
        return False
    if night.current_id or Ending.objects.filter(night=night).exists():
        return True
    ended_early = night.finished_at is not None and night.finished_at < night.event.starts_at
    return ended_early and night.event.bookings.exists()


def ending_mark(night: Night) -> str:
    """Return a text that tells this ending of the night from a later one."""
    return str(night.finished_at and night.finished_at.timestamp())


@transaction.atomic
def reopen_night(night: Night, *, by: User) -> Night:
    """Put a night back as it was before it ended. A repeat changes nothing.

    Its awards are taken back, and it leaves standings and histories. Payouts stay.
    """
    lock_event(night.pk)
    night = lock_night(night.pk)
    if not night.is_finished:
        return night
    if not can_reopen(night):
        raise Refused("cannot_reopen", _("This night has no earlier state to go back to."))
    withdraw_awards(night, by=by)
    if night.is_from_cards:
        _undo_keying(night, by)
    else:
        resume_play(night, by=by)
    Ending.objects.filter(night=night).delete()
    queue_results(night)
    return night


def _undo_keying(night: Night, by: User) -> None:
    """Remove the cards, which the log keeps, and the check-ins and bookings that they brought."""
    event, cards = night.event, list(night_cards(night))
    ending = Ending.objects.filter(night=night).first() or Ending()
    for card in cards:
        record_card_change(night, card.entrant, Figures.stored(card), None, by)
    record(by, KEYING_UNDONE, night, count=len(cards))
    night.status = Night.Status.PLANNED
    night.played_on = night.finished_at = night.prop_holder = None
    save_and_refresh_pages(night)
    night.entrants.all().delete()
    undo_check_in(guest_list(event).filter(pk__in=ending.checked_in))
    for booking in event.bookings.filter(pk__in=ending.booked):
        cancel(booking, quietly=True)
    event.refresh_from_db()
    close_booking(event, closed=ending.booking_was_closed)
