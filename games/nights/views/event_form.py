"""Serves the form that creates or edits an event.

It joins an event to its house rules, so it lives in this higher package.
"""

from dataclasses import dataclass, replace
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext, ngettext_lazy

from bookings.events.access import staff_event
from bookings.events.effects import Snapshot, counted
from bookings.events.forms import PlanForm, RepeatForm
from bookings.events.locks import lock_event
from bookings.events.models import Event, Status
from bookings.events.plan import Plan
from bookings.events.planning import change_event, plan_event
from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.events.series_editing import (
    change_this_and_later,
    later_dates,
    lock_date,
)
from core.accounts.models import User, user_of
from core.refusal import Invalid, Refused
from core.ui.dates import long_day
from core.ui.forms import bind_form, refusals_shown_on
from core.ui.previews import Effect, hold_back, was_pressed, what_was_done
from core.venues.access import staff_venue
from core.venues.locks import lock_venue
from core.venues.models import Role, Venue
from games.nights.hosting.rule_changes import choose_rules, choose_rules_for_this_and_later
from games.nights.house import House
from games.nights.views.house_form import HouseForm

NEW_RULES = (
    ngettext_lazy(
        "The house rules change for %(count)s night.",
        "The house rules change for %(count)s nights.",
        "count",
    ),
    ngettext_lazy(
        "The house rules have changed for %(count)s night.",
        "The house rules have changed for %(count)s nights.",
        "count",
    ),
)

Saved = tuple[Event, list[Effect]]


@login_required
def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    return _form_page(request, staff_venue(request, slug, Role.MANAGER), None)


@login_required
def edit_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    return _form_page(request, event.venue, event)


def _form_page(request: HttpRequest, venue: Venue, event: Event | None) -> HttpResponse:
    form = bind_form(PlanForm, request, venue=venue, event=event)
    repeats = bind_form(RepeatForm, request, event=event)
    rules = bind_form(HouseForm, request, venue=venue, event=event, currency=form.price_currency)
    confirmation, as_a_draft = None, was_pressed(request, "draft")
    if all([form.is_valid(), repeats.is_valid(), rules.is_valid()]):
        with refusals_shown_on(form, repeats, rules, starts_at="day", repeat="pattern"):
            plan = form.plan(Status.DRAFT if as_a_draft else Status.PUBLISHED)
            with transaction.atomic():
                saved, effects = _Edit(form, repeats, rules, user_of(request)).save(plan)
                question, button = gettext("Save these changes?"), gettext("Yes, save them")
                confirmation = hold_back(request, question, effects, button)
            if not confirmation:
                messages.success(request, what_was_done(_saved_message(event, saved), effects))
                if saved.series_id and (not repeats.series or repeats.for_later_dates):
                    return redirect("series", saved.series_id)
                return redirect("manage_event", saved.pk)
    repeats_differ = bool({"pattern", "last_day"} & set(repeats.changed_data))
    context = {
        "form": form,
        "repeats": repeats,
        "rules": rules,
        "venue": venue,
        "event": event,
        "confirmation": confirmation,
        "previews_a_draft": as_a_draft and confirmation is not None,
        "any_errors": any(each.errors for each in (form, repeats, rules)),
        "reasons": [*form.non_field_errors(), *repeats.non_field_errors()],
        "repeats_are_open": repeats.is_bound and bool(repeats.errors or repeats_differ),
    }
    return render(request, "nights/event_form.html", context)


@dataclass(frozen=True, slots=True)
class _Edit:
    """Saves the page's three valid forms, inside the caller's transaction."""

    form: PlanForm
    repeats: RepeatForm
    rules: HouseForm
    by: User

    def save(self, plan: Plan) -> Saved:
        """Return the event as it was saved, and the effects on it and on any other dates."""
        if not (shown := self.form.event):
            return self._plan_new(plan)
        event = lock_date(shown)
        plan = replace(Plan.of(event), **plan.changes_from(Plan.of(shown)))
        day = event.venue.wall(plan.starts_at).date()
        if self.repeats.for_later_dates and (repeat := self.repeats.repeat(day)):
            return self._change_series(event, plan, repeat)
        snapshot = Snapshot(Event.objects.filter(pk=event.pk))
        event = change_event(event, plan, by=self.by)
        house = self.rules.house_in(event.currency)
        if self.rules.has_changed():
            choose_rules(event, house, by=self.by)
        return event, snapshot.effects() + self._start_any_series(event)

    def _plan_new(self, plan: Plan) -> Saved:
        # The same title at the same time is the same night, sent again by the Back button.
        venue = lock_venue(self.form.venue.pk)
        if venue.events.not_cancelled().filter(title=plan.title, starts_at=plan.starts_at).exists():
            reason = gettext("You have already made this night. Find it under All nights.")
            raise Refused("already_planned", reason, field="title")
        event = plan_event(venue, plan, by=self.by)
        choose_rules(event, self.rules.house_in(event.currency))
        return event, self._start_any_series(event)

    def _start_any_series(self, event: Event) -> list[Effect]:
        wall = event.local_start
        if event.series_day or not (repeat := self.repeats.repeat(wall.date())):
            return []
        count = start_series(event, repeat, wall.time(), by=self.by).events.count()
        text = ngettext("The series has %(count)s date.", "The series has %(count)s dates.", count)
        return [Effect(text % {"count": count}, text % {"count": count})]

    def _change_series(self, event: Event, plan: Plan, repeat: Repeat) -> Saved:
        snapshot = Snapshot(Event.objects.filter(series=event.series_id))
        kept = change_this_and_later(event, plan, repeat, by=self.by)
        event = lock_event(event.pk)
        new_rules = self._spread_rules(event, snapshot)
        effects = [*self._what_she_changed(), *snapshot.effects(), *new_rules]
        if kept:
            days = ", ".join(long_day(each.starts_at, each.venue) for each in kept)
            text = gettext("These dates no longer fit, but stay because people booked: %(days)s.")
            effects.append(Effect(text % {"days": days}, text % {"days": days}, is_wide=True))
        return event, effects

    def _spread_rules(self, event: Event, snapshot: Snapshot) -> list[Effect]:
        """Give this date and the later ones the chosen rules, or only the chosen number of sets.

        No date may end up with a stake or prizes that were meant in another currency.
        """
        house, sets = self.rules.house_in(event.currency), self.rules.cleaned_data["sets"]
        before = {each: House.of(each) for each in [event, *later_dates(event)]}
        if not self.rules.keeps_the_house:
            choose_rules_for_this_and_later(event, house, by=self.by)
        for each, own in before.items() if self.rules.keeps_the_house else ():
            if own.has_money and snapshot.before.get(each.pk, each).currency != each.currency:
                reason = gettext("%(day)s has a stake or prizes of its own. Choose rules for all.")
                raise Invalid("preset", reason % {"day": long_day(each.starts_at, each.venue)})
            if sets:
                choose_rules(each, own.with_sets(sets), by=self.by)
        return counted(NEW_RULES, sum(House.of(each) != own for each, own in before.items()))

    def _what_she_changed(self) -> list[Effect]:
        shown = (each for each in self.form.visible_fields() if each.name in self.form.changed_data)
        if not (names := ", ".join(str(each.label) for each in shown)):
            return []
        text = gettext("Later dates take only what you changed: %(fields)s.")
        effects = [Effect(text % {"fields": names})]
        if self.form.event and self.form.event.booking_closed:
            warning = gettext(
                "This night has started, and it changes too. "
                "To leave it as it is, edit the next date instead."
            )
            effects.append(Effect(warning, is_wide=True))
        return effects


def _saved_message(before: Event | None, after: Event) -> str:
    if after.is_published and (before is None or before.is_draft):
        open_to_all = after.takes_bookings and not after.needs_invitation
        return gettext("Published. People can book now.") if open_to_all else gettext("Published.")
    return gettext("Saved.")
