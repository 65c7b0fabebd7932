"""Serve the steps of importing a guest list: choose it, look it over, and take it."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import MAX_SEATS, Event
from bookings.reservations.models import Booking
from bookings.reservations.waitlist import empty_seats
from bookings.rosters.changes import Change, changes_in
from bookings.rosters.details import seats_to_pay_for
from bookings.rosters.forms import ListForm
from bookings.rosters.guessing import Reading
from bookings.rosters.importing import import_guests, keep_upload
from bookings.rosters.matching import Comparison, compare
from bookings.rosters.models import Upload
from bookings.rosters.preview_params import (
    CHOSEN,
    choices_in,
    places_in,
    sheet_asked_for,
    strangers_in,
)
from bookings.rosters.reading import (
    has_names,
    kinds_of_column,
    no_names,
    read_guest_list,
    roster_as_chosen,
)
from bookings.rosters.remembering import recall, remember, usual_sheet
from bookings.rosters.roster import Roster
from bookings.rosters.sheet_preview import SheetPreview
from bookings.rosters.summaries import button_words, summary_of
from core.accounts.models import user_of
from core.crypto import digest
from core.double_taps.submissions import TOKEN
from core.sheets.reading import Sheet, read_sheets
from core.ui.forms import bind_form, refusals_flashed, refusals_shown_on


@login_required
def choose_list(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    form = bind_form(ListForm, request)
    if form.is_valid():
        with refusals_shown_on(form, file="file" if request.FILES else "names"):
            read_sheets(content := form.content)
            page = request.POST.get(TOKEN, "")  # It is different each time that a page is drawn.
            upload = keep_upload(event, content, request_id=page, by=user_of(request))
            return redirect("preview_guests", event.pk, upload.pk)
    return render(
        request, "rosters/choose.html", {"form": form, "event": event, "venue": event.venue}
    )


@never_cache
@login_required
def preview(request: HttpRequest, event_id: UUID, upload_id: UUID) -> HttpResponse:
    """Show what an uploaded list would change, and import it on a POST."""
    event = staff_event(request, event_id)
    upload = event.uploads.filter(pk=upload_id).first()
    if upload is None:
        messages.info(request, _("That list has been imported, or is more than a day old."))
        return redirect("bookings", event.pk)
    sheets = read_sheets(bytes(upload.content))
    at = sheet_asked_for(request, sheets, lambda each: usual_sheet(event, each))
    kinds, earlier = kinds_of_column(event.questions), recall(event, sheets[at])
    choices = choices_in(request.GET, dict(kinds))
    choices = choices if CHOSEN in request.GET else choices.over(earlier.choices)
    reading = read_guest_list(sheets[at], choices, event.questions)
    roster, is_stale = roster_as_chosen(reading), False
    doubt = "" if has_names(roster, reading.layout) else no_names()
    fits = roster.seats <= MAX_SEATS
    can_import = fits and not reading.question and (bool(roster.entries) or not doubt)
    if request.method == "POST" and can_import:
        with refusals_flashed(request):
            if _import_as_posted(request, upload, sheets[at], reading, roster):
                return redirect("bookings", event.pk)
            is_stale = True
    context = {
        "event": event,
        "venue": event.venue,
        "sheets": sheets,
        "at": at,
        "preview": SheetPreview(reading, kinds, [("sheet", str(at))], roster.skipped),
        "roster": roster,
        "doubt": doubt,
        "can_import": can_import,
        "is_stale": is_stale,
        "most": None if fits else MAX_SEATS,
        "mail": earlier.mail,
        **(_what_would_change(event, roster) if can_import else {}),
    }
    return render(request, "rosters/preview.html", context)


def _what_would_change(event: Event, roster: Roster) -> dict[str, Any]:
    comparison = compare(event, roster.entries, skipped=roster.skipped)
    changes = changes_in(event, comparison)
    wanted = sum(each.change for each in comparison.matches)
    wanted += sum(each.seats for each in comparison.to_seat if not each.awaits_a_yes)
    wanted -= sum(each.seats for each in comparison.left_their_order)
    return {
        "comparison": comparison,
        "changes": [each for each in changes if not each.is_a_new_party],
        "unlisted": _unlisted_by_name(comparison),
        "unpaid": sum(map(seats_to_pay_for, comparison.matches)),
        "may_have_paid": any(
            seats_to_pay_for(each) and not each.entry.owes for each in comparison.matches
        ),
        "action": button_words(changes),
        "seen": _mark_of(changes),
        "short_of": max(wanted - empty_seats(event), 0),
    }


def _unlisted_by_name(comparison: Comparison) -> list[tuple[Booking, str]]:
    """Return each booking that staff may cancel or shrink, with the names that would go."""
    seats = {each: list(each.tickets.all()) for each in comparison.unlisted}
    return [
        (booking, ", ".join(each.player.name for each in tickets))
        for booking, tickets in (seats | comparison.unlisted_guests).items()
    ]


def _mark_of(changes: Sequence[Change]) -> str:
    return digest(repr(changes))


@transaction.atomic
def _import_as_posted(
    request: HttpRequest, upload: Upload, sheet: Sheet, reading: Reading, roster: Roster
) -> bool:
    """Import the list and say what that did, or return False if it would do more than was shown."""
    event, posted = lock_event(upload.event_id), request.POST
    if not event.uploads.filter(pk=upload.pk).exists():
        return True  # It is the second tap of a double tap.
    comparison = compare(event, roster.entries, skipped=roster.skipped)
    if "seen" in posted and posted["seen"] != _mark_of(changes_in(event, comparison)):
        return False
    ticked = set(posted.getlist("listed" if "all_gone" in posted else "gone"))
    remember(event, sheet, reading, mail="mail" in posted)
    done = import_guests(
        event,
        roster.entries,
        strangers=strangers_in(request),
        cancelling={
            each.pk for each, _names in _unlisted_by_name(comparison) if str(each.pk) in ticked
        },
        restoring=places_in(posted.getlist("again")),
        skipped=roster.skipped,
        mail="mail" in posted,
        by=user_of(request),
    )
    upload.delete()
    messages.success(request, summary_of(done))
    return True
