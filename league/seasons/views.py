from datetime import date
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from core.ui.forms import DateField, LineField, bound, refusals_shown_on
from core.venues.access import find, is_staff
from core.venues.models import Role, Venue
from league.seasons.models import NAME_LENGTH, Season
from league.seasons.planning import save_season


class SeasonForm(forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    starts_on = DateField(label=_("First day"))
    ends_on = DateField(label=_("Last day"))


def season_page(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = get_object_or_404(Season.objects.select_related("venue"), pk=season_id)
    context = {
        "season": season,
        "venue": season.venue,
        "standings": season.standings.select_related("player"),
        "full_names": is_staff(request, season.venue),
    }
    return render(request, "seasons/season.html", context)


@login_required
def new_season(request: HttpRequest, slug: str) -> HttpResponse:
    venue = find(request, Venue.objects.all(), Role.MANAGER, slug=slug)
    today = venue.today()
    return _form_page(
        request, Season(venue=venue, starts_on=today, ends_on=date(today.year, 12, 31))
    )


@login_required
def edit_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    return _form_page(request, find(request, Season.objects.all(), Role.MANAGER, pk=season_id))


def _form_page(request: HttpRequest, season: Season) -> HttpResponse:
    heading = _("Edit this season") if season.name else _("Start a season")
    saved = {name: getattr(season, name) for name in SeasonForm.base_fields}
    form = bound(SeasonForm, request, initial=saved)
    if form.is_valid():
        with refusals_shown_on(form):
            for name, value in form.cleaned_data.items():
                setattr(season, name, value)
            save_season(season)
            messages.success(request, _("Saved. The standings will follow in a moment."))
            return redirect("manage_venue", season.venue.slug)
    context = {"form": form, "venue": season.venue, "heading": heading}
    return render(request, "seasons/form.html", context)
