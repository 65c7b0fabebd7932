"""Serves the host's pages for correcting: the night's change log, a round, and one table."""

import re
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.accounts.models import user_of
from core.ui.forms import bind_form, posted_id, posted_number, refusals_flashed, refusals_shown_on
from games.nights.access import is_outside_corrector, night_to_correct, round_to_correct
from games.nights.display.labels import entry_label
from games.nights.hosting.corrections import give_result, undo_entry
from games.nights.hosting.late_entries import accept_late, drop_late
from games.nights.hosting.prop import name_holder
from games.nights.house import House
from games.nights.models import Round
from games.nights.storage.room import Room
from games.nights.views.result_form import ResultForm

CHANGES_SHOWN = 300


def _undropped_round_or_404(request: HttpRequest, round_id: UUID) -> Round:
    round_ = round_to_correct(request, round_id)
    if round_.status == Round.Status.DROPPED:
        raise Http404
    return round_


def _redirect_after_saving(round_: Round) -> HttpResponse:
    return redirect("console", round_.night_id) if round_.is_open else redirect("round", round_.pk)


@never_cache
@login_required
def table_page(request: HttpRequest, round_id: UUID, number: int) -> HttpResponse:
    """Show one table of a round, and save the whole result that the host enters for it."""
    round_ = _undropped_round_or_404(request, round_id)
    night = round_.night
    row = get_object_or_404(night.tables.filter(number__lte=round_.table_count), number=number)
    (table,) = Room.load(night, row, round_=round_, full_names=True).tables
    form = bind_form(ResultForm, request, table=table)
    if form.is_valid():
        with refusals_shown_on(form, score="winner"):
            give_result(
                round_, number, form.result, seen=request.POST.get("seen", ""), by=user_of(request)
            )
            messages.success(request, _("Table %(number)s is saved.") % {"number": number})
            return _redirect_after_saving(round_)
    entries = [(line.id, entry_label(table, line.entry)) for line in reversed(table.lines)]
    context = {"table": table, "round": round_, "form": form, "entries": entries}
    return render(
        request,
        "nights/correct_table.html",
        {**context, "event": night.event, "venue": night.venue},
    )


@login_required
@require_POST
def table_step(request: HttpRequest, round_id: UUID, number: int) -> HttpResponse:
    """Carry out a button for one table: name its winner, undo, or count or drop late entries."""
    round_, host = round_to_correct(request, round_id), user_of(request)
    with refusals_flashed(request):
        match request.POST.get("step"):
            case "winner":
                winner = posted_number(request, "winner", 1, 2)
                give_result(round_, number, winner, seen=request.POST.get("seen", ""), by=host)
                messages.success(request, _("Table %(number)s is saved.") % {"number": number})
                return _redirect_after_saving(round_)
            case "undo":
                undo_entry(round_, number, posted_id(request, "entry"), by=host)
                return redirect("table_desk", round_id, number)
            case "accept":
                _count_ticked(request, round_, number)
            case "drop":
                drop_late(round_, number, _posted_ids(request, "listed"), by=host)
    return redirect("console", round_.night_id)


def _posted_ids(request: HttpRequest, name: str) -> set[int]:
    return {int(each) for each in request.POST.getlist(name) if re.fullmatch(r"[0-9]{1,18}", each)}


@transaction.atomic
def _count_ticked(request: HttpRequest, round_: Round, number: int) -> None:
    """Count the late entries that the host checked, and drop the others that were listed.

    Any that came in since the page was drawn are neither counted nor dropped.
    """
    ticked, host = _posted_ids(request, "ticked"), user_of(request)
    reasons = accept_late(round_, number, ticked, by=host)
    drop_late(round_, number, _posted_ids(request, "listed") - ticked, by=host)
    if reasons:
        messages.error(request, _("Some could not count. %(reason)s") % {"reason": reasons[0]})
    elif ticked:
        messages.success(request, _("They count now."))


@never_cache
@login_required
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    """Show every table of a round, or go to the one that `?table=` names."""
    round_ = _undropped_round_or_404(request, round_id)
    wanted = request.GET.get("table", "")
    if (
        wanted.isascii()
        and wanted.isdigit()
        and len(wanted) < 5
        and 0 < int(wanted) <= round_.table_count
    ):
        return redirect("table_desk", round_id, int(wanted))
    night = round_.night
    context = {"room": Room.load(night, round_=round_, full_names=True), "wanted": wanted}
    return render(
        request, "nights/round.html", {**context, "event": night.event, "venue": night.venue}
    )


@never_cache
@login_required
def night_record(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the night's rounds and change log, and let the host name the prop's holder."""
    night = night_to_correct(request, event_id)
    if request.method == "POST":
        with refusals_flashed(request):
            holder = get_object_or_404(night.entrants, pk=posted_number(request, "holder"))
            name_holder(holder, by=user_of(request))
            messages.success(request, _("Saved."))
        return redirect("console", event_id)
    changes = night.changes.select_related("by").order_by("-pk")[:CHANGES_SHOWN]
    context = {
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "corrects_only": is_outside_corrector(request, night),
        "customs": House.stored(night.rules).customs,
        "rounds": night.rounds.exclude(status=Round.Status.DROPPED).order_by("number"),
        "entrants": night.entrants.order_by("name"),
        "changes": changes,
    }
    return render(request, "nights/record.html", context)
