"""Serve the steps of importing a guest list: choose it, look it over, and take it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.models import MAX_SEATS, Event
from bookings.reservations.waitlist import empty_seats
from bookings.rosters.forms import LayoutForm, ListForm
from bookings.rosters.headings import ColumnKind
from bookings.rosters.importing import Imported, import_guests, keep_upload
from bookings.rosters.layout import guess_layout
from bookings.rosters.matching import Comparison, compare
from bookings.rosters.preview_params import MOST_SKIPPED_SHOWN, sheet_asked_for, strangers_in
from bookings.rosters.reading import guess_sheet, has_names, no_names, roster_of
from bookings.rosters.roster import Roster
from core.accounts.models import user_of
from core.double_taps.submissions import TOKEN
from core.sheets.reading import read_sheets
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
    at = sheet_asked_for(request, sheets, guess_sheet)
    form = LayoutForm(
        sheet=sheets[at],
        guess=guess_layout(sheets[at]),
        choices=ColumnKind.choices,
        query=request.GET,
    )
    roster = roster_of(sheets[at], form.layout)
    comparison = compare(event, roster.entries if roster.seats <= MAX_SEATS else [])
    if request.method == "POST" and roster.seats <= MAX_SEATS:
        with refusals_flashed(request):
            messages.success(
                request, _summary_of(_import_as_posted(request, event, roster, comparison))
            )
            upload.delete()
            return redirect("bookings", event.pk)
    wanted = sum(each.change for each in comparison.matches)
    wanted += sum(each.seats for each in comparison.to_seat if not each.awaits_a_yes)
    doubt = "" if has_names(roster, form.layout) else no_names()
    context = {
        "event": event,
        "venue": event.venue,
        "sheets": sheets,
        "at": at,
        "form": form,
        "is_stuck": not roster.entries,
        "all_skipped": len(roster.skipped),
        "roster": roster,
        "skipped": roster.skipped[:MOST_SKIPPED_SHOWN],
        "doubt": doubt,
        "can_import": roster.seats <= MAX_SEATS and (bool(roster.entries) or not doubt),
        "most": MAX_SEATS if roster.seats > MAX_SEATS else None,
        "comparison": comparison,
        "people": sum(max(each.change, 0) for each in comparison.matches),
        "short_of": max(wanted - empty_seats(event), 0),
    }
    return render(request, "rosters/preview.html", context)


def _import_as_posted(
    request: HttpRequest, event: Event, roster: Roster, comparison: Comparison
) -> Imported:
    ticked = set(request.POST.getlist("listed" if "all_gone" in request.POST else "gone"))
    return import_guests(
        event,
        roster.entries,
        strangers=strangers_in(request),
        cancelling={each.pk for each in comparison.unlisted if str(each.pk) in ticked},
        mail="mail" in request.POST,
        by=user_of(request),
    )


def _summary_of(done: Imported) -> str:
    sentences = [
        (
            done.added,
            ngettext("%(count)s person is added.", "%(count)s people are added.", done.added),
        ),
        (
            done.cancelled,
            ngettext(
                "%(count)s booking is cancelled.",
                "%(count)s bookings are cancelled.",
                done.cancelled,
            ),
        ),
        (
            done.seats_added,
            ngettext(
                "The night has %(count)s more seat.",
                "The night has %(count)s more seats.",
                done.seats_added,
            ),
        ),
        (
            -done.seats_added,
            ngettext(
                "The night has %(count)s seat fewer.",
                "The night has %(count)s seats fewer.",
                -done.seats_added,
            ),
        ),
    ]
    said = [sentence % {"count": count} for count, sentence in sentences if count > 0]
    return " ".join(said) or _("Nobody on that list is new.")
