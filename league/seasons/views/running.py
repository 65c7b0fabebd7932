"""This page lets admins run a season."""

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
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.links import shareable
from core.venues.access import is_staff
from core.venues.models import Role
from league.people.directory import directory_of
from league.people.duplicates import likely_duplicates
from league.seasons import closing, planning, questions
from league.seasons.finals import (
    Finalist,
    hold_finals,
    invited_to_finals,
    release_finals,
    top_players,
)
from league.seasons.forms import AdjustmentForm, FinalsForm
from league.seasons.honors import prizes_of
from league.seasons.models import Season
from league.seasons.preview import Preview, preview
from league.seasons.standings import compute_table
from league.seasons.views.season import admin_season


@never_cache
@login_required
def run_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    """Show a season to its admins, and take its adjustments, finals, closing and deletion."""
    season, user = admin_season(request, season_id), user_of(request)
    adjusting = bind_form_for_button("adjust", AdjustmentForm, request, season=season)
    finals = bind_form_for_button("finals", FinalsForm, request, season=season, user=user)
    if adjusting.is_valid():
        with refusals_shown_on(adjusting):
            planning.adjust(season, **adjusting.cleaned_data, by=user)
            messages.success(request, _("Saved. The standings will follow in a moment."))
            return redirect("run_season", season.pk)
    if finals.is_valid():
        with refusals_shown_on(finals):
            return _invite_finalists(request, season, finals)
    if request.method == "POST" and not (adjusting.is_bound or finals.is_bound):
        with refusals_flashed(request):
            if answer := _handle_button(request, season):
                return answer
        return redirect("run_season", season.pk)
    now = preview(season)
    kept = (each.before if season.is_closed else each.after for each in now.rows)
    prizes = prizes_of(season, sorted(filter(None, kept), key=lambda each: each.position))
    adjustments, names = season.adjustments.select_related("player").order_by("-at"), now.names
    context = {
        "league": season.league,
        "season": season,
        "preview": now,
        "is_flagged": season.is_closed and now.digest not in season.accepted_digests,
        "champions": prizes[0].winners,
        "prizes": [(each, [names[row.player_id] for row in each.first_winners]) for each in prizes],
        "adjustments": [
            (each, names.get(each.player_id, each.player.name)) for each in adjustments
        ],
        "adjustments_fold_is_open": adjusting.is_bound or bool(adjustments),
        "duplicates": 0 if season.is_closed else _count_duplicates(season, now),
        "adjusting": adjusting,
        "finals": finals,
        "finals_fold_is_open": finals.is_bound or season.finals_id is not None,
        "finals_nights": season.finals_nights(),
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


def _invite_finalists(request: HttpRequest, season: Season, form: FinalsForm) -> HttpResponse:
    """Show who would be invited, and invite them once she agrees."""
    top = form.cleaned_data["top"]
    rows = None if season.is_closed else compute_table(season).standings
    finalists = top_players(season, top, rows)
    question = questions.before_inviting(season, form.chosen, finalists)
    if finalists and not question.is_given(request):
        return question.page(request, request.path)
    invited = hold_finals(season, form.chosen, top, by=user_of(request))
    messages.success(request, _invited_message(invited))
    return redirect("run_season", season.pk)


def _handle_button(request: HttpRequest, season: Season) -> HttpResponse | None:
    """Do what the posted button asks. Return a response if it is not the season's own page."""
    user, posted = user_of(request), request.POST
    if "delete" in posted:
        if not (question := questions.before_deleting(season)).is_given(request):
            return question.page(request, request.path)
        planning.delete_season(season, by=user)
        messages.success(request, _("The season is deleted."))
        return redirect("manage_league", season.league_id)
    if "release" in posted:
        for event in season.finals_nights().filter(pk=posted_id(request, "release")):
            if not (question := questions.before_releasing(event)).is_given(request):
                return question.page(request, request.path)
            release_finals(season, event.pk, by=user)
        messages.success(request, _("That is an ordinary night now."))
    elif "close" in posted:
        closing.close(season, posted["close"], by=user)
        messages.success(
            request, _("The season is closed, and its champion is in the hall of fame.")
        )
    elif "reopen" in posted:
        closing.reopen(season, posted["reopen"], by=user)
        messages.success(request, _("The season is open, and its table is up to date."))
    elif "let_stand" in posted:
        closing.let_stand(season, posted["let_stand"], by=user)
    elif "remove" in posted:
        for each in season.adjustments.filter(pk=posted_id(request, "remove")):
            planning.remove_adjustment(each, by=user)
        messages.success(request, _("That adjustment is taken back."))
    return None


def _invited_message(invited: list[Finalist]) -> str:
    done = ngettext("%(count)s player is invited.", "%(count)s players are invited.", len(invited))
    missed = ", ".join(each.name for each in invited if not (each.email and mail_is_set_up()))
    rest = _("No mail goes to %(names)s. The venue’s managers have their links.") % {
        "names": missed
    }
    return f"{done % {'count': len(invited)}} {rest if missed else ''}".strip()
