"""These pages import results: choose the sheet, answer questions, look it over and accept it."""

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.rosters.guessing import read_layout
from bookings.rosters.preview_params import (
    choices_in,
    places_in,
    sheet_asked_for,
    strangers_in,
)
from bookings.rosters.sheet_preview import SheetPreview
from core.accounts.models import user_of
from core.sheets.limits import Unreadable
from core.sheets.reading import read_sheets
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from games.rules.cards import Card
from league.imports.forms import AnswersForm, SheetForm
from league.imports.importing import (
    UndoPreview,
    import_results,
    keep_upload,
    preview_import,
    preview_undo,
    undo_import,
)
from league.imports.layout import CHOICES
from league.imports.reading import RESULTS, guess_sheet, nothing_found, read_results, results_sheets
from league.imports.unlikely_figures import find_unlikely_figures
from league.leagues.access import admin_league


@never_cache
@login_required
def choose_sheet(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """Take an uploaded sheet, and list earlier imports so that they can be taken back."""
    league = admin_league(request, league_id)
    form = bind_form_for_button("venue", SheetForm, request, league=league)
    if form.is_valid():
        with refusals_shown_on(form):
            read_sheets(content := form.cleaned_data["file"].read())
            return redirect(
                "preview_results",
                league.pk,
                keep_upload(league, form.cleaned_data["venue"], content).pk,
            )
    if "take_back" in request.POST:
        with refusals_flashed(request):
            for batch in league.batches.filter(pk=posted_id(request, "take_back")):
                undo = preview_undo(batch)
                question = _before_taking_back(undo)
                if (undo.changes_lost or undo.kept) and not question.is_given(request):
                    return question.page(request, request.path)
                undo_import(batch, by=user_of(request))
                done = _("The import is taken back. The standings will follow in a moment.")
                messages.success(request, " ".join([done, *question.effects]))
        return redirect("import_results", league.pk)
    day = "nights__night__played_on"
    batches = league.batches.annotate(count=Count("nights"), first=Min(day), last=Max(day)).filter(
        count__gt=0
    )
    context = {
        "league": league,
        "form": form,
        "batches": [
            (each, _before_taking_back(preview_undo(each)).effects)
            for each in batches.select_related("venue").order_by("-at")
        ],
    }
    return render(request, "imports/choose.html", context)


def _before_taking_back(undo: UndoPreview) -> Confirmation:
    effects = []
    if count := len(undo.removed):
        text = ngettext("%(count)s night is removed.", "%(count)s nights are removed.", count)
        effects.append(text % {"count": count})
    if count := len(undo.restored):
        text = ngettext(
            "%(count)s night goes back to the results that this import replaced.",
            "%(count)s nights go back to the results that this import replaced.",
            count,
        )
        effects.append(text % {"count": count})
    if count := undo.changes_lost:
        text = ngettext(
            "%(count)s change made since the import is lost for good. The record lists it.",
            "%(count)s changes made since the import are lost for good. The record lists them.",
            count,
        )
        effects.append(text % {"count": count})
    if count := len(undo.kept):
        text = ngettext(
            "%(count)s night stays, because it has money or play on record.",
            "%(count)s nights stay, because they have money or play on record.",
            count,
        )
        effects.append(text % {"count": count})
    return Confirmation(_("Take this import back?"), effects, _("Yes, take it back"))


@never_cache
@login_required
def preview(request: HttpRequest, league_id: UUID, upload_id: UUID) -> HttpResponse:
    """Show what was read from an uploaded sheet, and import it once she confirms."""
    league = admin_league(request, league_id)
    upload = (
        league.uploads.filter(pk=upload_id, venue__in=league.venues())
        .select_related("venue")
        .first()
    )
    if upload is None:
        messages.info(request, _("That sheet has been imported, or is more than a day old."))
        return redirect("manage_league", league.pk)
    sheets, venue = results_sheets(bytes(upload.content)), upload.venue
    at = sheet_asked_for(request, sheets, guess_sheet)
    reading = read_layout(sheets[at], RESULTS, choices_in(request.GET, dict(CHOICES)))
    asking = AnswersForm(request.GET)
    shown = SheetPreview(reading, CHOICES, [("sheet", str(at)), *asking.given])
    context = {"league": league, "at_venue": venue, "sheets": sheets, "at": at, "preview": shown}
    if reading.question:
        return render(request, "imports/preview.html", context)
    try:
        results = read_results(reading.sheet, reading.layout, asking.answers, venue.today())
    except Unreadable as refusal:
        return render(request, "imports/preview.html", {**context, "fault": refusal.reason})
    if request.method == "POST" and results.nights:
        with refusals_flashed(request):
            batch = import_results(
                league,
                venue,
                results,
                strangers=strangers_in(request),
                left_out=places_in(request.POST.getlist("out")),
                by=user_of(request),
            )
            upload.delete()
            done = ngettext(
                "%(count)s night is imported.",
                "%(count)s nights are imported.",
                count := batch.nights.count(),
            )
            messages.success(request, done % {"count": count})
            return redirect("manage_league", league.pk)
    seen, totals = preview_import(league, venue, results), results.totals
    context |= {
        "fault": "" if results.nights or results.open else nothing_found(),
        "results": results,
        "questions": asking.questions(results, venue),
        "outlook": seen,
        "people": [(each, totals[each.entry]) for each in seen.matches],
        "oddities": find_unlikely_figures(results),
        "nights": [
            (day, len(cards), sum(cards.values(), Card())) for day, cards in results.nights.items()
        ],
        "new_nights": len(results.nights.keys() - seen.played_here),
        "preview": replace(shown, skipped=results.skipped),
    }
    return render(request, "imports/preview.html", context)
