"""Make a double tap on any form harmless.

A browser that sends a form twice throws the first answer away, with its cookies and its message. So
the second request waits for the first, and is given the same answer.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string

from core.double_taps.submissions import TOKEN, PostedForm

CLAIMED = "headtable.claimed_form"  # In `request.META`.
LOOK_EVERY_SECONDS = 0.1
MOST_LOOKS = 200

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def handles_repeats(view: View) -> View:
    """Mark a busy view that recognizes its own repeats, and so needs no answer kept."""
    vars(view)["handles_repeats"] = True
    return view


class DoubleTapMiddleware:
    """Keeps each form's answer. It must come before the session and CSRF middleware."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.respond(request)
        if form := request.META.pop(CLAIMED, None):
            with suppress(DatabaseError, InterfaceError):  # She must still hear what happened.
                if isinstance(response, HttpResponse) and response.status_code < 400:
                    form.keep(response)
                else:
                    form.forget()
        return response

    def process_view(self, request: HttpRequest, view: Any, *_route: Any) -> HttpResponse | None:
        if not _is_a_form_to_guard(request, view):
            return None
        form = PostedForm(request)
        with suppress(DatabaseError, InterfaceError):
            for _look in range(MOST_LOOKS):
                if form.claim():
                    request.META[CLAIMED] = form
                    return None
                if answer := form.kept_answer():
                    return answer
                time.sleep(LOOK_EVERY_SECONDS)
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})


def _is_a_form_to_guard(request: HttpRequest, view: Any) -> bool:
    """Return whether a browser has submitted a form. The API and htmx's previews are not forms."""
    if request.method != "POST" or "HX-Request" in request.headers:
        return False
    is_exempt = getattr(view, "csrf_exempt", False) or getattr(view, "handles_repeats", False)
    return not is_exempt and TOKEN in request.POST
