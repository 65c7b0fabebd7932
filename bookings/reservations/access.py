"""Say which member of staff is acting on a page that is open to anyone, and what she may do."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking
from bookings.reservations.payment_hooks import payment_provider
from core.accounts.models import User, user_of
from core.refusal import Refused
from core.venues.access import is_staff, role_at
from core.venues.models import Role


def staff_member(request: HttpRequest, event: Event) -> User | None:
    """Return the signed-in user if she is on the event's staff, so that the log can name her."""
    return user_of(request) if is_staff(request, event) else None


def is_kept_from_card_money(request: HttpRequest, booking: Booking) -> bool:
    """Return whether the user is only a host, and the booking is someone else's."""
    return role_at(request, booking.event) == Role.HOST and user_of(request).email != booking.email


def check_may_refund(request: HttpRequest, booking: Booking) -> None:
    """Raise `Refused` if the user may not give up this booking's card-paid seats on its ticket."""
    if is_kept_from_card_money(request, booking):
        reason = _("This was paid by card, and only a manager can refund it. Nothing was changed.")
        raise Refused("needs_a_manager", reason, status=403)


def refund_words(request: HttpRequest, booking: Booking) -> list[str]:
    """Return sentences on what a booking's card gets back, if the user may see that."""
    if is_kept_from_card_money(request, booking):
        return []
    return payment_provider().money_words(booking)


def refund_words_since(request: HttpRequest, booking: Booking, before: list[str]) -> list[str]:
    """Return what a change sends back to the card. `before` is `refund_words` from before it."""
    after = refund_words(request, booking)
    if not before:
        return after
    if after == before:
        return [_("Nothing more goes back to the card, since earlier refunds count toward this.")]
    return [*after, _("That counts earlier changes too.")]
