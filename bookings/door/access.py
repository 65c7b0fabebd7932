"""Open the door's pages to staff who are signed in, and to a volunteer by her link.

Her key is in the path of her few pages, and nowhere else: no cookie, no session and no role. So
every other route treats her as a stranger without having to know of her.
"""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from bookings.door.volunteers import volunteer_with
from bookings.reservations.desks import Desk
from bookings.reservations.views.door import staff_desk

View = Callable[..., HttpResponse]

# No page of hers shows either on purpose, but a guest can type one as a name or an answer.
PRIVATE = re.compile(r"(?<![\w.+-])[\w.+-]+(?:@|%40)[\w-]+(?:\.[\w-]+)+|/ticket/\w+")


def for_staff(view: View) -> View:
    """Return the staff's route to a view that takes a request and a `Desk`."""

    @never_cache
    @login_required
    def at_a_staff_desk(request: HttpRequest, event_id: UUID, **more: Any) -> HttpResponse:
        return view(request, staff_desk(request, event_id), **more)

    return at_a_staff_desk


def for_a_volunteer(view: View) -> View:
    """Return a volunteer's route to such a view. It blanks email addresses and tickets' links."""

    @never_cache
    def at_her_desk(request: HttpRequest, key: str, **more: Any) -> HttpResponse:
        volunteer = volunteer_with(key)
        if not (volunteer and volunteer.link_works):
            status = 410 if volunteer else 404
            return render(request, "door/no_link.html", {"volunteer": volunteer}, status=status)
        response = view(request, Desk(volunteer.event, volunteer.user, key), **more)
        response.content = PRIVATE.sub("…", response.text)
        response["X-Robots-Tag"] = "noindex"
        return response

    return at_her_desk
