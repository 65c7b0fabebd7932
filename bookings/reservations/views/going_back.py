"""Recognize someone who has pressed Back to correct the booking that she just made.

The form's nonce cannot tell alone. A browser may fetch the page again as it goes back, and it then
restores what she typed but not the hidden fields. So a cookie keeps the nonce that she booked with.
"""

from datetime import timedelta
from difflib import SequenceMatcher

from django.http import HttpRequest, HttpResponse

from bookings.events.models import Event
from bookings.reservations import lookups
from bookings.reservations.earlier_bookings import booking_from_form, earlier_booking
from bookings.reservations.forms import BookingForm
from bookings.reservations.models import Booking
from bookings.reservations.party import Party
from core.crypto import digest
from core.players.names import search_key

COOKIE = "booked"
KEPT_FOR = timedelta(hours=1)
ALIKE = 0.8  # A name this much like another is the same one with a typo.


def remember_form(request: HttpRequest, response: HttpResponse, form: BookingForm) -> HttpResponse:
    """Have the browser keep the nonce of the form that has just booked, for this page only."""
    if (nonce := form.cleaned_data["nonce"]).isascii() and nonce.isalnum():
        response.set_cookie(
            COOKIE,
            nonce,
            max_age=KEPT_FOR,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


def booking_to_correct(request: HttpRequest, event: Event, form: BookingForm) -> Booking | None:
    """Return the booking that a valid form may be a correction of, if any."""
    if booking := booking_from_form(event, form.cleaned_data["nonce"], form.party):
        return booking
    booking = just_booked(request, event, form)
    return booking if booking and booking.request_digest != form.party.digest else None


def just_booked(request: HttpRequest, event: Event, form: BookingForm) -> Booking | None:
    """Return what this browser last booked for the same person, from another copy of the page."""
    nonce = request.COOKIES.get(COOKIE)
    if nonce in (None, form.cleaned_data["nonce"]) or earlier_booking(event, form.request_id):
        return None
    made = lookups.by_form(event.pk, digest(str(nonce)))
    return next((each for each in made if _is_for_her(each, form.party)), None)


def corrected_already(request: HttpRequest, event: Event, form: BookingForm) -> Booking | None:
    """Return her booking if a correction has made it just what the form says."""
    nonces = filter(None, {form.cleaned_data["nonce"], request.COOKIES.get(COOKIE)})
    made = (each for nonce in nonces for each in lookups.by_form(event.pk, digest(nonce)))
    alike = (each for each in made if each.request_digest == form.party.digest)
    return next((each for each in alike if not each.request_id), None)


def _is_for_her(booking: Booking, party: Party) -> bool:
    was, now = search_key(booking.name), search_key(party.name)
    is_alike = SequenceMatcher(None, was, now).ratio() >= ALIKE
    return was == now or (is_alike and booking.email == party.email)
