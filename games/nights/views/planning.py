"""The event form. It joins an event to its house rules, so it lives in this higher package."""

from datetime import UTC, datetime, time
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from bookings.events import models as events
from bookings.events.finding import staff_event
from bookings.events.planning import YEARS, Plan, change_event, plan_event
from core.refusal import Refused
from core.ui.forms import DateField, LineField, bound, refusals_shown_on
from core.venues.access import find
from core.venues.models import Role, Venue
from games.nights.choosing import choose_rules
from games.nights.house import House
from games.nights.offers import Offer, offers_at
from games.rules.house import MAX_SETS

AS_NOW = "as_now"


def _label(offer: Offer) -> str:
    rounds = offer.house.rules.rounds
    length = ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
    return format_html(
        "<span><b>{}</b> · {}<small>{}</small></span>", offer.title, length, offer.blurb
    )


class EventForm(forms.Form):
    title = LineField(label=_("Title"), max_length=events.TITLE_LENGTH, initial=_("Bunco night"))
    day = DateField(label=_("Date"), error_messages={"required": _("Choose a date.")})
    time = forms.TimeField(
        label=_("Starts at"), initial=time(19), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    seats = forms.IntegerField(
        label=_("Seats"),
        help_text=_("Four to a table."),
        min_value=1,
        max_value=events.MAX_SEATS,
        initial=12,
    )
    preset = forms.ChoiceField(
        label=_("House rules"),
        widget=forms.RadioSelect({"class": "choices"}),
    )
    description = forms.CharField(
        label=_("Description"),
        help_text=_("Shown on the public page. Markdown works here."),
        max_length=events.DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    sets = forms.IntegerField(
        label=_("Sets"),
        help_text=_("A set is six rounds. Leave this empty for the number in the house rules."),
        min_value=1,
        max_value=MAX_SETS,
        required=False,
    )

    def __init__(self, *, venue: Venue, event: events.Event | None, **options: Any) -> None:
        self.venue, self.event = venue, event
        self.offers = offers_at(venue)
        if event:
            own = Offer(House.of(event), str(_("As they are now")), House.of(event).name)
            self.offers = {AS_NOW: own, **self.offers}
        super().__init__(initial={"preset": next(iter(self.offers)), **self._as_saved()}, **options)
        choices = [(key, _label(offer)) for key, offer in self.offers.items()]
        cast(forms.ChoiceField, self.fields["preset"]).choices = choices

    def _as_saved(self) -> dict[str, object]:
        if not self.event:
            return {}
        return {
            "title": self.event.title,
            "day": self.event.local_start.date(),
            "time": self.event.local_start.time(),
            "seats": self.event.seats,
            "description": self.event.description,
        }

    def clean(self) -> None:
        data = self.cleaned_data
        if "day" not in data or "time" not in data:
            return
        wall = datetime.combine(data["day"], data["time"])
        if self.event and wall == self.event.local_start.replace(second=0, microsecond=0):
            data["starts_at"] = self.event.starts_at
            return
        data["starts_at"] = start = wall.replace(tzinfo=self.venue.zone)
        if start.year < YEARS.start or (
            start.year in YEARS and start < timezone.now() - events.USUAL_LENGTH
        ):
            self.add_error("day", _("That date and time have passed."))
        elif start.year in YEARS and self.venue.local(start.astimezone(UTC)).time() != wall.time():
            self.add_error(
                "time", _("The clocks go forward that day, so this time does not exist.")
            )

    @transaction.atomic
    def save(self, status: events.Status) -> events.Event:
        data = self.cleaned_data
        plan = Plan(data["title"], data["starts_at"], data["seats"], status, data["description"])
        # The same title at the same time is the same night, sent twice by the back button.
        twin = self.venue.events.filter(title=plan.title, starts_at=plan.starts_at).first()
        if twin and not self.event:
            reason = _("You have already made this night. Find it under All nights.")
            raise Refused("already_planned", str(reason), field="title")
        event = change_event(self.event, plan) if self.event else plan_event(self.venue, plan)
        house = self.offers[data["preset"]].house
        choose_rules(event, house.with_sets(data["sets"] or house.rules.sets))
        return event


@login_required
def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    return _form_page(request, find(request, Venue.objects.all(), Role.MANAGER, slug=slug), None)


@login_required
def edit_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    return _form_page(request, event.venue, event)


def _form_page(request: HttpRequest, venue: Venue, event: events.Event | None) -> HttpResponse:
    form = bound(EventForm, request, venue=venue, event=event)
    if form.is_valid():
        status = events.Status.DRAFT if "draft" in request.POST else events.Status.PUBLISHED
        with refusals_shown_on(form, starts_at="day"):
            saved = form.save(status)
            newly_public = saved.is_published and not (event and event.is_published)
            messages.success(
                request, _("Published. People can book now.") if newly_public else _("Saved.")
            )
            return redirect("manage_event", saved.pk)
    return render(request, "nights/event_form.html", {"form": form, "venue": venue, "event": event})
