"""These pages let admins set a season up and run it."""

from datetime import date
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.forms import (
    bind_form,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.links import shareable
from core.venues.access import is_staff, staff_venue
from core.venues.models import Role
from league.leagues.access import admin_league, get_for_admin_or_404
from league.leagues.administration import house_league
from league.leagues.models import League
from league.people.directory import directory_of
from league.people.duplicates import likely_duplicates
from league.seasons import closing, planning
from league.seasons.finals import Finalist, hold_finals, invited_to_finals
from league.seasons.forms import AdjustmentForm, FinalsForm, SeasonForm
from league.seasons.honors import prizes_of
from league.seasons.models import Season
from league.seasons.preview import Preview, preview


@login_required
def new_house_season(request: HttpRequest, slug: str) -> HttpResponse:
    return _new_season_page(request, house_league(staff_venue(request, slug, Role.MANAGER)))


@login_required
def new_season(request: HttpRequest, league_id: UUID) -> HttpResponse:
    return _new_season_page(request, admin_league(request, league_id))


@login_required
def edit_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = _season(request, season_id)
    if not season.is_closed:
        return _form_page(request, season)
    messages.error(request, _("This season is closed, so nothing was changed. Reopen it first."))
    return redirect("run_season", season.pk)


def _season(request: HttpRequest, season_id: UUID) -> Season:
    return get_for_admin_or_404(
        request, Season.objects.select_related("league__venue"), pk=season_id
    )


def _new_season_page(request: HttpRequest, league: League) -> HttpResponse:
    """Show the form for a new season, with the scheme and prizes of the league's latest one."""
    today = league.venue.today()
    season = Season(league=league, starts_on=today, ends_on=date(today.year, 12, 31))
    if latest := league.seasons.first():
        season.scoring, season.prizes = latest.scoring, latest.prizes
    return _form_page(request, season)


def _form_page(request: HttpRequest, season: Season) -> HttpResponse:
    context: dict[str, object] = {"league": season.league, "is_new": not season.name}
    form = bind_form(SeasonForm, request, season=season)
    if form.is_valid():
        with refusals_shown_on(form):
            season, events = form.changed_season(), form.cleaned_data["events"]
            if "preview" not in request.POST:
                planning.save_season(season, events, by=user_of(request))
                messages.success(request, _("Saved. The standings will follow in a moment."))
                return redirect("run_season", season.pk)
            planning.check_season(season, events)
            context["preview"] = preview(season, events)
    return render(request, "seasons/form.html", {**context, "form": form, "season": season})


@never_cache
@login_required
def run_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    """Show a season to its admins, and take its adjustments, finals, closing and deletion."""
    season, user = _season(request, season_id), user_of(request)
    adjusting = bind_form_for_button("adjust", AdjustmentForm, request, season=season)
    finals = bind_form_for_button("finals", FinalsForm, request, season=season, user=user)
    if adjusting.is_valid():
        with refusals_shown_on(adjusting):
            planning.adjust(season, **adjusting.cleaned_data, by=user)
            messages.success(request, _("Saved. The standings will follow in a moment."))
            return redirect("run_season", season.pk)
    if finals.is_valid():
        with refusals_shown_on(finals):
            invited = hold_finals(season, finals.chosen, finals.cleaned_data["top"], by=user)
            messages.success(request, _invited_message(invited))
            return redirect("run_season", season.pk)
    if request.method == "POST" and not (adjusting.is_bound or finals.is_bound):
        with refusals_flashed(request):
            if "delete" in request.POST:
                planning.delete_season(season, by=user)
                return redirect("manage_league", season.league_id)
            _handle_button(request, season)
        return redirect("run_season", season.pk)
    now = preview(season)
    kept = (each.before if season.is_closed else each.after for each in now.rows)
    adjustments = season.adjustments.select_related("player").order_by("-at")
    context = {
        "league": season.league,
        "season": season,
        "preview": now,
        "is_flagged": season.is_closed and now.digest not in season.accepted_digests,
        "prizes": prizes_of(season, sorted(filter(None, kept), key=lambda each: each.position)),
        "adjustments": adjustments,
        "adjustments_fold_is_open": adjusting.is_bound or bool(adjustments),
        "duplicates": 0 if season.is_closed else _count_duplicates(season, now),
        "adjusting": adjusting,
        "finals": finals,
        "finals_fold_is_open": finals.is_bound or season.finals_id is not None,
        "invited": invited_to_finals(season),
        "runs_finals": season.finals and is_staff(request, season.finals, Role.MANAGER),
        "snippet": format_html(
            '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0"></iframe>',
            shareable(request, reverse("season_embed", args=[season.pk])),
            season.name,
        ),
    }
    return render(request, "seasons/run.html", context)


def _count_duplicates(season: Season, now: Preview) -> int:
    """Count the likely duplicates who both have a row, so that one person's points may be split."""
    rows = {each.after.player_id for each in now.rows if each.after}
    pairs = likely_duplicates(season.league, directory_of(season.league))
    return sum({each.keep.player.pk, each.other.player.pk} <= rows for each in pairs)


def _handle_button(request: HttpRequest, season: Season) -> None:
    user, posted = user_of(request), request.POST
    if "close" in posted:
        closing.close(season, by=user)
        messages.success(
            request, _("The season is closed, and its champion is in the hall of fame.")
        )
    elif "reopen" in posted:
        closing.reopen(season, by=user)
        messages.success(request, _("The season is open, and its table is up to date."))
    elif "let_stand" in posted:
        closing.let_stand(season, posted["let_stand"], by=user)
    elif "remove" in posted:
        for each in season.adjustments.filter(pk=posted_id(request, "remove")):
            planning.remove_adjustment(each, by=user)


def _invited_message(invited: list[Finalist]) -> str:
    done = ngettext("%(count)s player is invited.", "%(count)s players are invited.", len(invited))
    missed = ", ".join(each.name for each in invited if not (each.email and mail_is_set_up()))
    rest = _("No mail goes to %(names)s. The venue’s managers have their links.") % {
        "names": missed
    }
    return f"{done % {'count': len(invited)}} {rest if missed else ''}".strip()
