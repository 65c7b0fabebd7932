"""Serve the routes that belong to the site as a whole."""

import sys

from django.contrib.auth.decorators import login_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bookings.clubs.hostesses import members_for
from config.middleware.outages import is_an_outage, try_again
from core.accounts.models import user_of
from core.api.problems import problem
from core.venues.access import venues_of

API = "/api/"


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_required
def signed_in(request: HttpRequest) -> HttpResponse:
    """Redirect someone who has just signed in.

    Staff land on their venue, a club's members on its page, and players on their nights.
    """
    user = user_of(request)
    if user.may_open_venues or venues_of(user).exists() or user.leagues.exists():
        return redirect("manage")
    return redirect(members_for(user).first() or "history")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(API):
        return problem(400, "bad_request", _("The request could not be read."))
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(API):
        return problem(404, "not_found", _("There is nothing at this address."))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_an_outage(sys.exception()):  # In a middleware, such as the one that saves her session.
        return try_again(request)
    if request.path.startswith(API):
        return problem(500, "server_error", _("Something went wrong on the server."))
    return defaults.server_error(request)


def no_slash(request: HttpRequest) -> HttpResponse:
    return problem(404, "not_found", _("Every address in the API ends with a slash."))
