"""These pages let admins start a season and edit it."""

from copy import copy
from datetime import date
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import (
    bind_form,
    refusals_shown_on,
)
from core.ui.stale_forms import SHOWN
from core.venues.access import staff_venue
from core.venues.models import Role
from league.leagues.access import admin_league, get_for_admin_or_404
from league.leagues.administration import house_league, set_public
from league.leagues.models import League
from league.seasons import planning, questions
from league.seasons.forms import SeasonForm
from league.seasons.models import Season
from league.seasons.preview import preview
from league.seasons.standings import lock_season


@login_required
def new_house_season(request: HttpRequest, slug: str) -> HttpResponse:
    return _new_season_page(request, house_league(staff_venue(request, slug, Role.MANAGER)))


@login_required
def new_season(request: HttpRequest, league_id: UUID) -> HttpResponse:
    return _new_season_page(request, admin_league(request, league_id))


@login_required
def edit_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = admin_season(request, season_id)
    if request.method == "POST":
        with transaction.atomic():
            season = lock_season(season.pk) or season
            if not season.is_closed:
                return _form_page(request, season)
    elif not season.is_closed:
        return _form_page(request, season)
    messages.error(request, _("This season is closed, so nothing was changed. Reopen it first."))
    return redirect("run_season", season.pk)


def admin_season(request: HttpRequest, season_id: UUID) -> Season:
    return get_for_admin_or_404(
        request, Season.objects.select_related("league__venue"), pk=season_id
    )


def _new_season_page(request: HttpRequest, league: League) -> HttpResponse:
    """Show the form for a new season, with the scheme and prizes of the league's latest one."""
    today = league.venue.today()
    year = today.year + (today.month == 12)  # In December, she is planning the next year's.
    season = Season(league=league, starts_on=today, ends_on=date(year, 12, 31))
    if latest := league.seasons.first():
        season.scoring, season.prizes = latest.scoring, latest.prizes
    return _form_page(request, season)


def _form_page(request: HttpRequest, season: Season) -> HttpResponse:
    stored = None if season._state.adding else copy(season)
    context: dict[str, object] = {"league": season.league, "is_new": not stored}
    form = bind_form(SeasonForm, request, season=season)
    if form.is_valid():
        with refusals_shown_on(form):
            season, events = form.changed_season(), form.cleaned_data["events"]
            planning.check_season(season, events)
            table, wide_edit = preview(season, events), None
            if stored and planning.counts_differently(stored, season, events):
                wide_edit = questions.before_saving(stored, season, events, table)
            if "preview" in request.POST:
                context |= {"preview": table, "wide_edit": wide_edit}
            elif wide_edit and SHOWN in request.POST and not wide_edit.is_given(request):
                context["confirmation"] = wide_edit
            else:
                return _save(request, form, wide_edit)
    return render(request, "seasons/form.html", {**context, "form": form, "season": season})


@transaction.atomic
def _save(request: HttpRequest, form: SeasonForm, wide_edit: Confirmation | None) -> HttpResponse:
    season, user = form.season, user_of(request)
    if answer := form.cleaned_data.get("publish"):
        set_public(season.league, answer == "yes", by=user)
    planning.save_season(season, form.cleaned_data["events"], by=user)
    done = [
        _("Saved. The standings will follow in a moment."),
        *(wide_edit.effects if wide_edit else ()),
    ]
    messages.success(request, " ".join(done))
    return redirect("run_season", season.pk)
