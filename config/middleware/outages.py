"""Answer with a clear "try again" when the database is away or the disk is full."""

import errno
import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core.api.problems import problem

RETRY_AFTER = "5"
log = logging.getLogger(__name__)


def is_an_outage(error: BaseException | None) -> bool:
    is_full = isinstance(error, OSError) and error.errno in (
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    )
    return is_full or isinstance(error, OperationalError | InterfaceError)


def try_again(request: HttpRequest) -> HttpResponse:
    """Return a 503 that asks her to try again.

    It reads nothing from the database, not even who she is.
    """
    if request.path.startswith("/api/"):
        response = problem(
            503, "try_again", _("The site cannot save or read just now. Try again in a moment.")
        )
    else:
        response = HttpResponse(render_to_string("503.html"), status=503)
    response["Retry-After"] = RETRY_AFTER
    return response


class Outages:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.respond(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_an_outage(error):
            return None
        log.warning("Asked a request to try again: %s", str(error).partition("\n")[0])
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()  # This thread's next request opens a new one.
        return try_again(request)
