"""Choose which parties the door shows: those with a typed name, a page at a time."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.finding import PARTIES_ON_A_PAGE, parties_called, whole_parties
from bookings.reservations.models import STANDING, Status
from bookings.reservations.takings import is_listed_at_the_door
from core.players.names import search_key
from core.ui.paging import page_of


@dataclass(frozen=True, slots=True)
class DoorList:
    page: "Page[UUID]"
    is_long: bool  # It has more than a page, so the server must search it.
    twice: set[UUID]  # Each of these has the name and address of another confirmed party.


def door_list(request: HttpRequest, event: Event, typed: str) -> DoorList:
    """Return the page that is asked for, by its number or by the id of a `party` on it."""
    with_money = event.takings.exclude(booking__status__in=STANDING).values_list("booking")
    former = whole_parties(event, [pk for (pk,) in with_money])
    still_listed = {each.pk for each in former if is_listed_at_the_door(each)}
    rows = sorted(
        (search_key(name), email, pk, status)
        for name, email, pk, status in event.bookings.values_list("name", "email", "pk", "status")
        if status in STANDING or pk in still_listed
    )
    bookers = Counter(row[:2] for row in rows if row[3] == Status.CONFIRMED)
    del bookers[search_key(_("Former player")), ""]  # Each erased booker is someone else.
    found = parties_called(event, typed) if typed else None
    ids = [row[2] for row in rows if found is None or row[2] in found]
    wanted = request.GET.get("party")
    at = next((at for at, pk in enumerate(ids) if str(pk) == wanted), 0) if wanted else 0
    return DoorList(
        page_of(request, ids, PARTIES_ON_A_PAGE, at),
        len(rows) > PARTIES_ON_A_PAGE,
        {row[2] for row in rows if bookers[row[:2]] > 1},
    )
