"""Serves the form that creates or edits an event.

It joins an event to its house rules, so it lives in this higher package.
"""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from bookings.events.access import staff_event
from bookings.events.capacity import occupancy_of
from bookings.events.forms import AS_NOW, PlanForm, RepeatForm
from bookings.events.models import Event, Status
from bookings.events.planning import change_event, plan_event
from bookings.events.series import start_series
from bookings.events.series_editing import change_this_and_later
from bookings.events.views.staff import notification_summary
from core.refusal import Refused
from core.ui.dates import long_day
from core.ui.forms import bind_form, refusals_shown_on
from core.venues.access import staff_venue
from core.venues.locks import lock_venue
from core.venues.models import Role, Venue
from games.nights.hosting.rule_changes import choose_rules, choose_rules_for_this_and_later
from games.nights.house import House
from games.nights.house.choices import RulesChoice, rules_choices
from games.rules.house import MAX_SETS


def _choice_label(offer: RulesChoice) -> str:
    rounds = offer.house.rules.rounds
    length = ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
    return format_html(
        "<span><b>{}</b> · {}<small>{}</small></span>", offer.title, length, offer.blurb
    )


class HouseForm(forms.Form):
    """Asks which house rules an event plays by, and for how many sets."""

    preset = forms.ChoiceField(
        label=_("House rules"),
        widget=forms.RadioSelect({"class": "choices"}),
    )
    sets = forms.IntegerField(
        label=_("Sets"),
        help_text=_("A set is six rounds. Leave this empty for the number in the house rules."),
        min_value=1,
        max_value=MAX_SETS,
        required=False,
    )

    def __init__(self, *, venue: Venue, event: Event | None, **options: Any) -> None:
        self.offers = rules_choices(venue)
        if event:
            own = RulesChoice(House.of(event), str(_("As they are now")), House.of(event).name)
            self.offers = {AS_NOW: own, **self.offers}
        super().__init__(initial={"preset": next(iter(self.offers))}, **options)
        choices = [(key, _choice_label(offer)) for key, offer in self.offers.items()]
        cast(forms.ChoiceField, self.fields["preset"]).choices = choices

    @property
    def house(self) -> House:
        """Return the chosen house, with the chosen number of sets."""
        house = self.offers[self.cleaned_data["preset"]].house
        return house.with_sets(self.cleaned_data["sets"] or house.rules.sets)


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
    rules = bind_form(HouseForm, request, venue=venue, event=event)
    if all([form.is_valid(), repeats.is_valid(), rules.is_valid()]):
        with refusals_shown_on(form, repeats, starts_at="day", repeat="pattern"):
            saved = _save(request, form, repeats, rules)
            messages.success(request, _saved_message(event, saved))
            if saved.series_id and (not repeats.series or repeats.for_later_dates):
                return redirect("series", saved.series_id)
            return redirect("manage_event", saved.pk)
    context = {
        "form": form,
        "repeats": repeats,
        "rules": rules,
        "venue": venue,
        "event": event,
        "any_errors": any(each.errors for each in (form, repeats, rules)),
        "repeats_are_open": repeats.is_bound and bool(repeats.errors or repeats.has_changed()),
        "current_picture": None if form["picture"].errors else form["picture"].value(),
    }
    return render(request, "nights/event_form.html", context)


@transaction.atomic
def _save(request: HttpRequest, form: PlanForm, repeats: RepeatForm, rules: HouseForm) -> Event:
    plan = form.plan(Status.DRAFT if "draft" in request.POST else Status.PUBLISHED)
    wall = form.venue.wall(plan.starts_at)
    if form.event and repeats.for_later_dates and (repeat := repeats.repeat(wall.date())):
        kept = change_this_and_later(form.event, plan, repeat)
        event = staff_event(request, form.event.pk)
        if rules.has_changed():
            choose_rules_for_this_and_later(event, rules.house)
        if kept:
            days = ", ".join(long_day(each.starts_at, each.venue) for each in kept)
            text = gettext("These dates no longer fit, but stay because people booked: %(days)s.")
            messages.warning(request, text % {"days": days})
        return event
    if form.event:
        event = change_event(form.event, plan)
    else:
        # The same title at the same time is the same night, sent twice by a double tap.
        venue = lock_venue(form.venue.pk)
        if venue.events.not_cancelled().filter(title=plan.title, starts_at=plan.starts_at).exists():
            reason = gettext("You have already made this night. Find it under All nights.")
            raise Refused("already_planned", reason, field="title")
        event = plan_event(venue, plan)
    choose_rules(event, rules.house)
    if not event.series_day and (repeat := repeats.repeat(wall.date())):
        start_series(event, repeat, wall.time())
    return event


def _saved_message(before: Event | None, after: Event) -> str:
    if after.is_published and (before is None or before.is_draft):
        open_to_all = after.takes_bookings and not after.needs_invitation
        return gettext("Published. People can book now.") if open_to_all else gettext("Published.")
    if before and before.price != after.price and after.is_ahead and occupancy_of(after).taken:
        note = gettext(
            "Saved. Tickets show the new price, but it is not mailed: use Write to them."
        )
        people_hear = before.starts_at != after.starts_at
    else:
        note = gettext("Saved.")
        moved = before and (before.starts_at, before.street) != (after.starts_at, after.street)
        people_hear = bool(moved) and after.is_ahead
    return f"{note} {notification_summary(after)}".strip() if people_hear else note
