"""Say which member of staff is acting on a page that is open to anyone, and what she may do."""

from collections import Counter

from django.http import HttpRequest
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking
from bookings.reservations.payment_hooks import payment_provider
from core.accounts.models import User, user_of
from core.refusal import Refused
from core.ui.money import format_money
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


def refund_words_since(booking: Booking, before: Counter[str]) -> list[str]:
    """Return what a change sent back to a card. `before` is the provider's `refunds_so_far`."""
    more = payment_provider().refunds_so_far(booking) - before
    if not more:
        used = _("Nothing goes back to the card, since the money goes toward the rest of the bill.")
        either = _(
            "Nothing more goes back to the card. The money was refunded earlier, or goes toward "
            "the rest of the bill."
        )
        return [either if before else used]
    return [text % {"amount": format_money(each, booking.event)} for text, each in more.items()]
