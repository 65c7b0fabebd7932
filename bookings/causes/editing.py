"""Set who an event is for, and add, change and remove its sponsors."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.causes import log_actions
from bookings.causes.models import MAX_SPONSORS, Cause, Sponsor
from bookings.events.locks import lock_event
from bookings.events.models import Event
from core.accounts.models import User
from core.audit.actions import Money
from core.audit.recording import record
from core.players.names import name_key
from core.refusal import Invalid


def cause_of(event: Event) -> Cause | None:
    return Cause.objects.filter(event=event).first() if event.has_cause else None


@transaction.atomic
def set_cause(
    event: Event, name: str, about: str = "", goal: int | None = None, *, by: User | None = None
) -> Cause:
    """Say who an event is for. A goal of zero is no goal."""
    event, values = lock_event(event.pk), {"name": name, "about": about, "goal": goal or None}
    if same := Cause.objects.filter(event=event, **values).first():
        return same
    cause = Cause.objects.update_or_create(event=event, defaults=values)[0]
    if goal:
        record(by, log_actions.GOAL_SET, event, what=name, amount=Money(goal, event.currency))
    else:
        record(by, log_actions.CAUSE_SET, event, what=name)
    _mark(event)
    return cause


@transaction.atomic
def remove_cause(event: Event, *, by: User | None = None) -> None:
    if cause := cause_of(event := lock_event(event.pk)):
        record(by, log_actions.CAUSE_REMOVED, event, what=cause.name)
        cause.delete()
        _mark(event)


@transaction.atomic
def add_sponsor(event: Event, name: str, logo: str = "", *, by: User | None = None) -> Sponsor:
    """Add a sponsor. One that has this name already is returned, and gets any new logo."""
    event = lock_event(event.pk)
    sponsors = list(event.sponsors.all())
    if same := next((each for each in sponsors if name_key(each.name) == name_key(name)), None):
        return change_sponsor(same, name, logo or same.logo, by=by)
    if len(sponsors) >= MAX_SPONSORS:
        reason = _("A night can have at most %(most)s sponsors.")
        raise Invalid("name", reason % {"most": MAX_SPONSORS})
    record(by, log_actions.SPONSOR_ADDED, event, what=name)
    sponsor = event.sponsors.create(name=name, logo=logo)
    _mark(event)
    return sponsor


@transaction.atomic
def change_sponsor(sponsor: Sponsor, name: str, logo: str, *, by: User | None = None) -> Sponsor:
    event = lock_event(sponsor.event_id)
    others = event.sponsors.exclude(pk=sponsor.pk)
    if any(name_key(each.name) == name_key(name) for each in others):
        raise Invalid("name", _("%(name)s is a sponsor already.") % {"name": name})
    if (
        event.sponsors.filter(pk=sponsor.pk)
        .exclude(name=name, logo=logo)
        .update(name=name, logo=logo)
    ):
        record(by, log_actions.SPONSOR_CHANGED, event, what=name)
    sponsor.name, sponsor.logo = name, logo
    return sponsor


@transaction.atomic
def remove_sponsor(event: Event, sponsor_id: UUID, *, by: User | None = None) -> None:
    """Remove a sponsor, unless that has been done."""
    event = lock_event(event.pk)
    if sponsor := event.sponsors.filter(pk=sponsor_id).first():
        record(by, log_actions.SPONSOR_REMOVED, event, what=sponsor.name)
        sponsor.delete()
        _mark(event)


def copy_cause(event: Event, copy: Event) -> None:
    """Give a copy of an event the same cause and sponsors."""
    if not event.has_cause:
        return
    if cause := cause_of(event):
        Cause.objects.create(event=copy, name=cause.name, about=cause.about, goal=cause.goal)
    for sponsor in event.sponsors.all():
        sponsor.pk, sponsor.event = uuid4(), copy
        sponsor.save(force_insert=True)
    _mark(copy)


def _mark(event: Event) -> None:
    event.has_cause = Cause.objects.filter(event=event).exists() or event.sponsors.exists()
    event.save(update_fields=["has_cause"])
