"""Serves the host's pages for correcting: the night's change log, a round, and one table."""

import re
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.accounts.models import user_of
from core.audit.models import ready_to_read
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, posted_id, posted_number, refusals_flashed, refusals_shown_on
from games.nights.access import is_outside_corrector, night_to_correct, round_to_correct
from games.nights.display.labels import entry_label
from games.nights.hosting.corrections import give_result, result_with_winner, undo_entry
from games.nights.hosting.effects import noting_effects
from games.nights.hosting.late_entries import accept_late, drop_late
from games.nights.house import House
from games.nights.models import Round
from games.nights.storage.room import Room, TableInPlay
from games.nights.views.holder_forms import holder_questions, save_holder
from games.nights.views.result_form import ResultForm
from games.nights.views.room_scores import redirect_to_her_page
from games.nights.views.saying import flash_effects, saying_what_changed

CHANGES_SHOWN = 300


def _undropped_round_or_404(request: HttpRequest, round_id: UUID) -> Round:
    round_ = round_to_correct(request, round_id)
    if round_.status == Round.Status.DROPPED:
        raise Http404
    return round_


def _table_or_404(round_: Round, number: int) -> TableInPlay:
    night = round_.night
    row = get_object_or_404(night.tables.filter(number__lte=round_.table_count), number=number)
    return Room.load(night, row, round_=round_, full_names=True).tables[0]


def _redirect_after_saving(round_: Round) -> HttpResponse:
    return redirect("console", round_.night_id) if round_.is_open else redirect("round", round_.pk)


@never_cache
@login_required
def table_page(request: HttpRequest, round_id: UUID, number: int) -> HttpResponse:
    """Show one table of a round, and save the whole result that the host enters for it."""
    round_ = _undropped_round_or_404(request, round_id)
    night = round_.night
    table = _table_or_404(round_, number)
    form, question = bind_form(ResultForm, request, table=table), None
    if form.is_valid():
        question = form.question()
        if not question or question.is_given(request):
            question = None
            with (
                refusals_shown_on(form, score="winner"),
                saying_what_changed(request, round_, number),
            ):
                seen = request.POST.get("seen", "")
                give_result(round_, number, form.result, seen=seen, by=user_of(request))
            if not form.errors:
                return _redirect_after_saving(round_)
    entries = [(line.id, entry_label(table, line.entry)) for line in reversed(table.lines)]
    context = {
        "table": table,
        "round": round_,
        "form": form,
        "entries": entries,
        "confirmation": question,
        # Until she has been told of a change, the form still names what she first saw.
        "seen": request.POST.get("seen", "") if question else table.mark,
    }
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
                return _name_winner(request, round_, number)
            case "undo":
                with saying_what_changed(request, round_, number):
                    undo_entry(round_, number, posted_id(request, "entry"), by=host)
                return redirect("table_desk", round_id, number)
            case "accept":
                _count_ticked(request, round_, number)
            case "drop":
                drop_late(round_, number, _posted_ids(request, "listed"), by=host)
    return redirect("console", round_.night_id)


def _name_winner(request: HttpRequest, round_: Round, number: int) -> HttpResponse:
    """Name a table's winner. In a closed round, ask first if that takes points off any cards."""
    winner, seen = posted_number(request, "winner", 1, 2), request.POST.get("seen", "")
    if round_.is_closed:
        table = _table_or_404(round_, number)
        question = _question_about_the_score(table, winner) if seen in ("", table.mark) else None
        if question and not question.is_given(request):
            back = reverse("table_desk", args=[round_.pk, number])
            return question.page(request, back, venue=round_.venue)
    with saying_what_changed(request, round_, number):
        give_result(round_, number, winner, seen=seen, by=user_of(request))
    return _redirect_after_saving(round_)


def _question_about_the_score(table: TableInPlay, winner: int) -> Confirmation | None:
    if not any(table.state.score) or result_with_winner(table, winner).score:
        return None
    losing = _("Points that come off the cards of %(team)s: %(score)s each.")
    effects = [
        _("The score of %(score)s says otherwise, so the table will have no score.")
        % {"score": "–".join(map(str, table.state.score))},
        *(losing % {"team": each.label, "score": each.score} for each in table.teams if each.score),
        _("Naming the other team again brings it back. To keep points, go back and enter scores."),
    ]
    return Confirmation(
        _("Did %(team)s win?") % {"team": table.team(winner).label},
        effects,
        _("Yes, and clear the score"),
    )


def _posted_ids(request: HttpRequest, name: str) -> set[int]:
    return {int(each) for each in request.POST.getlist(name) if re.fullmatch(r"[0-9]{1,18}", each)}


@transaction.atomic
def _count_ticked(request: HttpRequest, round_: Round, number: int) -> None:
    """Count the late entries that the host checked, and drop the others that were listed.

    Any that came in since the page was drawn are neither counted nor dropped.
    """
    ticked, host = _posted_ids(request, "ticked"), user_of(request)
    with noting_effects(round_.night_id) as effects:
        reasons = accept_late(round_, number, ticked, by=host)
    drop_late(round_, number, _posted_ids(request, "listed") - ticked, by=host)
    if reasons:
        messages.error(request, _("Some could not count. %(reason)s") % {"reason": reasons[0]})
    elif ticked:
        messages.success(request, _("They count now."))
    flash_effects(request, effects)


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
    """Show the night's rounds and change log, and let the host name a prop's holder."""
    night = night_to_correct(request, event_id)
    if request.method == "POST":
        with refusals_flashed(request):
            save_holder(request, night)
        return redirect_to_her_page(request, event_id)
    changes = ready_to_read(night.changes.order_by("-pk")[:CHANGES_SHOWN])
    entrants = night.entrants.exclude(card=None) if night.is_from_cards else night.entrants.all()
    context = {
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "corrects_only": is_outside_corrector(request, night),
        "holder_questions": holder_questions(House.stored(night.rules)),
        "rounds": night.rounds.exclude(status=Round.Status.DROPPED).order_by("number"),
        "entrants": entrants.order_by("name"),
        "changes": changes,
    }
    return render(request, "nights/record.html", context)
