"""Serve the page where a host says when a night was played, before she keys in its cards."""

from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import TITLE_LENGTH
from bookings.events.plan import YEARS
from bookings.reservations.models import Booking
from core.accounts.models import user_of
from core.ui.forms import DateField, LineField, bind_form, refusals_shown_on
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from games.nights.house import House
from games.nights.house.choices import RulesChoice, rules_choices
from games.nights.storage.queries import started_nights
from games.paper.past_nights import add_past_night, nights_on


class PastNightForm(forms.Form):
    day = DateField(
        label=_("When was it played?"), error_messages={"required": _("Choose a date.")}
    )
    title = LineField(label=_("Title"), max_length=TITLE_LENGTH, initial=_("Bunco night"))
    rules = forms.ChoiceField(
        label=_("House rules"), help_text=_("These decide what is on a card, and who won a prize.")
    )

    def __init__(self, *, venue: Venue, **options: Any) -> None:
        super().__init__(**options)
        self.venue, self.houses = venue, _houses_to_choose_from(venue)
        self.fields["day"].widget.attrs["max"] = venue.today().isoformat()
        self.fields["rules"].choices = [(key, each.title) for key, each in self.houses.items()]  # type: ignore[attr-defined]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self.venue.today() or day.year < YEARS[0]:
            raise forms.ValidationError(_("Choose a date from the year 2000 to today."))
        return day


def _houses_to_choose_from(venue: Venue) -> dict[str, RulesChoice]:
    """Return the venue's house rules and the presets, after those of the night it last played.

    A night that was imported has no bookings, and was never given rules.
    """
    played = started_nights().filter(
        event__in=Booking.objects.filter(event__venue=venue).values("event")
    )
    if not (last := played.order_by("event__starts_at").last()):
        return rules_choices(venue)
    usual = RulesChoice(House.of(last.event), gettext("As on the last night played here"), "")
    return {"last": usual, **rules_choices(venue)}


@login_required
def past_night(request: HttpRequest, slug: str) -> HttpResponse:
    """Ask for a past night's date, and go on to its cards.

    If that day has results already, she is shown them first, so that no night is entered twice.
    """
    venue = staff_venue(request, slug, Role.HOST)
    form, played = bind_form(PastNightForm, request, venue=venue), []
    if form.is_valid():
        day, title, rules = (form.cleaned_data[name] for name in ("day", "title", "rules"))
        played = list(started_nights().filter(event__in=nights_on(venue, day)))
        if not played or "another" in request.POST:
            with refusals_shown_on(form):
                event = add_past_night(
                    venue, day, title, form.houses[rules].house, by=user_of(request)
                )
                return redirect("paper_cards", event.pk)
    return render(
        request, "paper/past_night.html", {"venue": venue, "form": form, "played": played}
    )
