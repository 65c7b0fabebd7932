"""Answer with a clear "try again" when the database is away or the disk is full."""

import errno
import logging
import sqlite3
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core.api.problems import problem

RETRY_AFTER = "5"
PAST_A_LIMIT = "54"  # PostgreSQL's class of errors for a statement that is too large.
log = logging.getLogger(__name__)


def is_an_outage(error: BaseException | None) -> bool:
    is_full = isinstance(error, OSError) and error.errno in (
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    )
    is_the_databases = isinstance(error, OperationalError | InterfaceError)
    return is_full or (is_the_databases and not _is_our_own_fault(error and error.__cause__))


def _is_our_own_fault(cause: BaseException | None) -> bool:
    """Return whether the database refused the statement itself, as it would the next time too."""
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return str(getattr(cause, "sqlstate", "")).startswith(PAST_A_LIMIT)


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
