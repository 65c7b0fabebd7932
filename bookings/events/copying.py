"""Copy an event. Higher packages register what else a copy keeps, such as its rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from bookings.events.locks import lock_event
from bookings.events.log_actions import COPIED
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Admission, Event, Status
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from core.accounts.models import User
from core.audit.recording import record

WEEK = timedelta(weeks=1)

CopyHook = Callable[[Event, Event], None]
_copy_hooks: list[CopyHook] = []


def register_copy_hook(carrying: CopyHook) -> None:
    """Register a hook that is called with each original event and its new copy."""
    _copy_hooks.append(carrying)


def copy_to(event: Event, wall: datetime, status: Status | None = None, **more: Any) -> Event:
    """Create a copy of an event that starts at this time on the venue's clock.

    It keeps the event's currency, since it keeps its price and prizes.
    """
    plan = Plan.of(event).moved_to(wall, event.venue)
    # A club's next night is at another hostess's home.
    address = "" if event.venue.is_private else plan.address
    plan = replace(plan, address=address, status=status or plan.status)
    if "series" in more:
        plan = replace(plan, seats=event.planned_seats or event.seats)
    if plan.entry == Admission.CARD and not event.is_paid_first:
        plan = replace(plan, entry=Admission.DOOR)  # Stripe has been disconnected since.
    copy = plan_event(event.venue, plan, **more)
    for carrying in _copy_hooks:
        carrying(event, copy)
    return copy


@transaction.atomic
def copy_event(event: Event, *, request_id: str = "", by: User | None = None) -> Event:
    """Copy an event as a draft, on the same weekday and time in the next week still to come.

    A repeated `request_id` returns the same copy.
    """
    event = lock_event(event.pk)
    copy_id = uuid5(event.pk, request_id) if request_id else uuid4()
    if earlier := Event.objects.filter(pk=copy_id).first():
        return earlier
    weeks = max((event.venue.wall(timezone.now()) - event.local_start) // WEEK, 0) + 1
    copy = copy_to(event, event.local_start + weeks * WEEK, Status.DRAFT, id=copy_id)
    record(by, COPIED, copy, night=night_phrase(event), day=copy.local_start.date())
    return copy
