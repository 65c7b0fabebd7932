"""Log each staff request that succeeded."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from rest_framework.response import Response

from bookings.events.models import Event
from bookings.reservations.models import Booking
from core.accounts.models import user_of
from core.venues.audit_notes import ABOUT, WORDS
from operations.audit.models import Deed
from operations.audit.wording import BUTTONS, DOWNLOADS, PAGES

log = logging.getLogger(__name__)


def audit_log_middleware(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        found = request.META.get(ABOUT)
        if (
            found is not None
            and response.status_code < 400
            and (what := _words_to_log(request, response))
        ):
            try:
                _write_entry(request, found, what)
            except DatabaseError as error:  # Her action has been saved, so she must be told so.
                log.error("Could not write to the audit log: %s", error)
        return response

    return middleware


def _words_to_log(request: HttpRequest, response: HttpResponse) -> str:
    """Return the words to log for the request, or an empty text if it is not to be logged."""
    assert request.resolver_match
    name = request.resolver_match.url_name or ""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return str(DOWNLOADS.get(name, ""))
    if WORDS in request.META:
        return str(request.META[WORDS])
    if isinstance(response, Response):
        return _summary(response, request.method or "")
    flashes = getattr(messages.get_messages(request), "_queued_messages", [])
    # A form that has errors comes back as a page. The check-in page answers with one too.
    if any(each.level == messages.ERROR for each in flashes) or (
        response.status_code == 200 and name != "door"
    ):
        return ""
    pressed = (words for button, words in BUTTONS.get(name, {}).items() if button in request.POST)
    return str(next(pressed, PAGES.get(name, "")))


def _summary(response: Any, method: str) -> str:
    """Return the route's summary, as the API's schema gives it."""
    view = response.renderer_context["view"]
    schema = getattr(view, method.lower()).kwargs["schema"]()
    schema.view, schema.method = view, method
    return str(schema.get_summary())


def _write_entry(request: HttpRequest, found: Any, what: str) -> None:
    event = found if isinstance(found, Event) else getattr(found, "event", None)
    booking = found if isinstance(found, Booking) else getattr(found, "booking", None)
    token = getattr(request, "auth", None)  # The API leaves it there.
    for button in BUTTONS["door"].keys() & request.POST.keys() if event and not token else ():
        with suppress(ValidationError):
            pk = request.POST[button]
            booking = Booking.objects.filter(Q(pk=pk) | Q(tickets__pk=pk), event=event).first()
    if found.venue.pk:  # It has none if she has just removed it.
        Deed.objects.create(
            venue=found.venue,
            by=user_of(request),
            token=token and token.name,
            what=what[:400],
            event=event,
            booking=booking,
        )
