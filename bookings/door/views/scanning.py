"""Say whose ticket the door has scanned, from its code's text or from a picture of it."""

import re
from typing import IO

import zxingcpp
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from PIL import Image

from bookings.reservations.desks import Desk
from bookings.reservations.models import Ticket
from core.crypto import digest
from core.ui.dates import time_of_day

TICKET_LINK = re.compile(r"/ticket/([a-z0-9]{1,64})/")
MOST_PIXELS = 1600  # On a picture's longer side. `camera.js` shrinks each one to fit.
QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


def scan(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Say whose ticket the posted `code` or `picture` is, and whether it is good.

    It changes nothing. The code is posted so that no ticket's key gets into an address, and the
    answer has none. Its `seen` is the same for the same code, and is empty if there was none.
    """
    picture = request.FILES.get("picture")
    code = _code_in(picture) if picture else request.POST.get("code", "")
    words, ticket, is_good = _verdict(code, desk)
    answer = {"words": words, "party": ticket and ticket.booking_id, "is_good": is_good}
    answer["seen"] = code and digest(f"scanned {code}")
    return JsonResponse(answer, json_dumps_params={"ensure_ascii": False})


def _code_in(file: IO[bytes]) -> str:
    try:
        picture = Image.open(file, formats=["JPEG"])
        if max(picture.size) > MOST_PIXELS:
            return ""
        found = zxingcpp.read_barcodes(picture.convert("L"), QR_ONLY)
    except (OSError, Image.DecompressionBombError):
        return ""
    return found[0].text if found else ""


def _verdict(code: str, desk: Desk) -> tuple[str, Ticket | None, bool]:
    """Return what to say, the ticket whose party to show, and whether it lets her in."""
    if not code:
        return _("No code could be read in that photo. Try again, or type her name."), None, False
    if not (key := TICKET_LINK.search(code)):
        return _("That code is not a ticket."), None, False
    tickets = Ticket.objects.with_related().filter(booking__event=desk.event)
    if ticket := tickets.filter(key=key[1]).first():
        return _verdict_on(ticket)
    if tickets.filter(former_key=key[1]).exists():
        return _("That ticket was handed on to someone else."), None, False
    return _("That ticket is not for this night."), None, False


def _verdict_on(ticket: Ticket) -> tuple[str, Ticket | None, bool]:
    booking = ticket.booking
    values = {"name": ticket.player.name, "status": booking.status_label}
    if not booking.stands:
        return _("%(name)s has no seat. Her booking says: %(status)s.") % values, None, False
    if booking.is_supporter:
        return _("%(name)s is a supporter, with no seat.") % values, ticket, False
    if ticket.checked_in_at:
        values["time"] = time_of_day(ticket.checked_in_at, ticket.venue)
        return _("%(name)s was already checked in at %(time)s.") % values, ticket, False
    return _("This is %(name)s’s ticket.") % values, ticket, True
