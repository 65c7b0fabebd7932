"""Serves the host's console: every table at a glance, and one button for the next step."""

from collections import Counter
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.audit.recording import record
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import posted_number, refusals_flashed
from games.nights import log_actions
from games.nights.access import is_outside_corrector, staff_night, staff_round
from games.nights.display.attention import Need, asks_for_winner, by_need, seconds_until_quiet
from games.nights.display.held_bell import held_in_room
from games.nights.display.next_step import next_step, without_a_winner
from games.nights.display.props import props_on_show
from games.nights.hosting import clock
from games.nights.hosting.clock import BREAKS
from games.nights.hosting.late_entries import late_batches
from games.nights.hosting.latecomers import latecomers
from games.nights.hosting.rounds import finish_night, next_round, take_back_round
from games.nights.hosting.rule_changes import add_set
from games.nights.house import House
from games.nights.models import Night, Round
from games.nights.play.bells import ring_bell, start_round, take_back_bell
from games.nights.storage.cards import night_cards
from games.nights.storage.entries import has_entries
from games.nights.storage.locks import lock_round
from games.nights.storage.night_file import night_file
from games.nights.storage.overview import Overview
from games.nights.storage.queries import started_nights
from games.nights.storage.room import Room
from games.nights.views import this_phone
from games.nights.views.clock_form import ClockForm, usual_timers
from games.nights.views.holder_forms import props_on_the_console
from games.nights.views.pad import wants_json
from games.nights.views.room_scores import MOST_TABLES, redirect_to_her_page
from games.nights.views.seen import break_mark, is_stale
from games.rules.house import MAX_SETS, Ringer

TABLES_SHOWN = 24
FEWEST_SHOWN = 4
LATE_TABLES_SHOWN = 10
CODES_SHOWN = 6  # A larger room has them on a page of their own.
# No message announces a check-in, so while someone is expected the console looks this often.
DOOR_SECONDS, DOOR_SECONDS_IN_A_HALL = 4, 20


@never_cache
@login_required
def console(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the host the round in play, or the results once the night has ended."""
    night = started_nights().filter(pk=event_id).first()
    if is_outside_corrector(request, night):
        return redirect("night_record", event_id)
    staff_event(request, event_id)
    if night is None:
        return redirect("manage_event", event_id)
    house = House.stored(night.rules)
    context = {
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "house": house,
        "props": props_on_the_console(house, props_on_show(night)),
        "late": late_batches(night, LATE_TABLES_SHOWN),
    }
    if night.is_finished:
        return render(request, "nights/console.html", {**context, "cards": night_cards(night)})
    room = Overview.of(night, full_names=True)
    context |= _round_context(room) | _clock_context(request, night) | _devices(request, room)
    return render(request, "nights/console.html", context)


def _clock_context(request: HttpRequest, night: Night) -> dict[str, object]:
    """Return the timers' form. After a refusal, the address holds what the host had chosen."""
    was_refused = "timer" in request.GET
    form = ClockForm(night=night, data=request.GET if was_refused else None)
    return {
        "clock_form": form,
        "usual_timers": usual_timers(night),
        "clock_is_open": was_refused,
        "break_seen": break_mark(night),
    }


def _devices(request: HttpRequest, room: Room) -> dict[str, object]:
    """Return what the console needs to lead to a pad, to the room's winners and to the codes."""
    ticket, tables = this_phone.her_ticket(request, room.night), room.tables
    is_seated = ticket and room.round.seats.filter(entrant__player=ticket.player_id, table__gt=0)
    fits_one_page = len(tables) <= MOST_TABLES
    on_paper = this_phone.scores_on_paper(request) and not all(each.has_entries for each in tables)
    return {
        "her_ticket": ticket if is_seated else None,
        "has_said_who_she_is": ticket is not None,
        "fits_one_page": fits_one_page,
        "on_paper": on_paper and fits_one_page and not room.night.break_until,
        "coded_tables": room.rows if len(tables) <= CODES_SHOWN else [],
        "is_long": len(tables) > FEWEST_SHOWN,
    }


def _round_context(room: Overview) -> dict[str, object]:
    night, needs = room.night, by_need(room)
    counts = Counter(need for _table, need in needs)
    shown = needs
    if len(needs) > TABLES_SHOWN:
        pressing = len(needs) - counts[Need.PLAYING] - counts[Need.CONFIRMED]
        shown = needs[: min(max(pressing, FEWEST_SHOWN), TABLES_SHOWN)]
    # Tables stay in number order, except that those which are stuck without the host come first.
    shown.sort(key=lambda each: (each[1] not in (Need.TIED, Need.QUIET), each[0].row.number))
    seated = room.with_chairs([table for table, _need in shown])
    waiting = without_a_winner(room)
    bell_held, late = held_in_room(room), latecomers(night)
    look_again_in = seconds_until_quiet(needs)
    if late.any_on_the_list or night.event.has_price_list:  # Its door lets walk-ins in.
        in_a_hall = len(needs) > TABLES_SHOWN
        look_again_in = min(look_again_in, DOOR_SECONDS_IN_A_HALL if in_a_hall else DOOR_SECONDS)
    return {
        "room": room,
        "next_step": next_step(room),
        "only_host_rings": room.house.rules.bell is Ringer.HOST,
        "shown": [
            (table, need, asks_for_winner(table, need))
            for table, (_bare, need) in zip(seated, shown, strict=True)
        ],
        "quiet_in": look_again_in,
        "latecomers": late,
        "unshown": len(needs) - len(shown),
        "counts": [(need, counts[need]) for need in Need if counts[need]],
        "waiting": waiting,
        "confirmed": counts[Need.CONFIRMED],
        "has_entries": any(table.has_entries for table in room.tables),
        "bell_held": bell_held,
        "bell_in_doubt": room.bell and (bell_held or not room.log.rung_by_a_table),
        "more_sets": room.house.rules.sets < MAX_SETS,
        "breaks": BREAKS,
    }


@login_required
@require_POST
def step(request: HttpRequest, round_id: UUID) -> HttpResponse:
    """Carry out one of the console's buttons.

    The URL names the round that the host was looking at.
    """
    round_ = staff_round(request, round_id)
    if wants_json(request):  # From a page that stays open, such as her pad.
        try:
            _take_step(request, round_)
        except Refused as refusal:
            return JsonResponse({"refusal": refusal.reason}, status=409)
        return JsonResponse({})
    with refusals_flashed(request):
        if (page := _take_step(request, round_)) is not None:
            return page
    return redirect_to_her_page(request, round_.night_id)


def _take_step(request: HttpRequest, round_: Round) -> HttpResponse | None:
    """Take the step that was posted. Return a page only if it must be the next one."""
    night, host = round_.night, user_of(request)
    match request.POST.get("step"):
        case "start":
            start_round(round_, by=host)
        case "bell":
            ring_bell(round_, by=host)
        case "take_back_bell":
            _take_back_bell(request, round_)
        case "next" if night.current:
            next_round(night, round_.number, round_id=round_.pk, by=host)
        case "finish" | "finish_without" as how if night.is_playing:
            with transaction.atomic():
                finish_night(lock_round(round_), leave_out=how != "finish", by=host)
        case "take_back" if round_.status != Round.Status.DROPPED:
            if (question := _before_dropping_scores(request, round_)) is not None:
                return question
            take_back_round(round_, by=host)
            messages.success(request, _("Taken back."))
        case "add_set":
            add_set(round_, posted_number(request, "sets"), by=host)
        case "break":
            _call_break(request, round_)
        case "clock":
            return _set_clock(request, round_)
    return None


def _before_dropping_scores(request: HttpRequest, round_: Round) -> HttpResponse | None:
    """Return a page that asks first, if taking back the start would drop scores for good."""
    if "ask_first" not in request.POST or round_.number > 1 or not has_entries(round_):
        return None
    confirmation = Confirmation(
        _("Take back the start?"),
        [_("Round 1 has scores. They are dropped with its seats, and cannot be brought back.")],
        _("Drop the scores and take back the start"),
    )
    if confirmation.is_given(request) or not round_.is_open:
        return None
    back = reverse("console", args=[round_.night_id])
    return confirmation.page(request, back, venue=round_.venue)


@transaction.atomic
def _take_back_bell(request: HttpRequest, round_: Round) -> None:
    """Take back the bell that the host was looking at, and not one that has rung since."""
    bell = Overview.of(lock_round(round_)).log.bell
    if bell and is_stale(request, bell.id):
        reason = _("That bell was already taken back. It has rung again since, and stands.")
        raise Refused("stale", reason)
    take_back_bell(round_, by=user_of(request))


@transaction.atomic
def _call_break(request: HttpRequest, round_: Round) -> None:
    night, minutes = lock_round(round_), posted_number(request, "minutes", 0, max(BREAKS))
    if night.break_until and is_stale(request, break_mark(night)):
        raise Refused("stale", _("A break was called after this page was drawn, and it stands."))
    clock.call_break(round_, minutes, by=user_of(request))


@transaction.atomic
def _set_clock(request: HttpRequest, round_: Round) -> HttpResponse:
    """Save whichever timer the host changed, unless someone else has changed it too."""
    form = ClockForm(night=lock_round(round_), data=request.POST)
    page = reverse("console", args=[round_.night_id])
    if form.is_valid():
        timer, countdown = form.cleaned_data["timer"], form.cleaned_data["countdown"]
        clock.set_clock(round_, timer or None, countdown or None, by=user_of(request))
        messages.success(request, _("Saved."))
        return redirect(page)
    unreadable = _("That did not go through. Reload the page and try again.")
    reasons = [*form.non_field_errors(), *form.errors.get("timer", ())]
    messages.error(request, " ".join(map(str, reasons)) or unreadable)
    return redirect(f"{page}?{urlencode({name: form.data.get(name, '') for name in form.fields})}")


@login_required
def download(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Send the night file as a download."""
    night = staff_night(request, event_id)
    with refusals_flashed(request):
        disposition = f'attachment; filename="night-{night.played_on}.json"'
        response = JsonResponse(night_file(night), headers={"Content-Disposition": disposition})
        record(user_of(request), log_actions.FILE_DOWNLOADED, night.event)
        return response
    return redirect("console", event_id)
