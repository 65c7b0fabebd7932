"""Serve the staff's pages that copy, cancel and advertise an event, and list a series."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.capacity import occupancy_of, occupancy_of_each
from bookings.events.copying import copy_event
from bookings.events.effects import who_is_told
from bookings.events.forms import CancelForm
from bookings.events.models import Event, Series
from bookings.events.money_hooks import parties_to_pay_again, refunds_in_words
from bookings.events.planning import cancel_event, check_may_cancel, restore_event
from bookings.events.series_editing import cancel_this_and_later, later_dates, undo_ending
from bookings.events.series_wording import notes_on, pattern_in_words
from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.refusal import Refused
from core.ui.forms import bind_form, posted_number, refusals_flashed, refusals_shown_on
from core.ui.links import shareable
from core.ui.previews import Effect, what_was_done
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role


@login_required
@require_POST
def copy(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    draft = copy_event(event, request_id=request.POST.get("nonce", ""), by=user_of(request))
    messages.success(request, _("Copied as a draft. Check the date, and publish it."))
    return redirect("edit_event", draft.pk)


@login_required
def cancel(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show what canceling does to this date and to the later ones, and then do it."""
    event = staff_event(request, event_id, Role.MANAGER)
    try:
        check_may_cancel(event)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("manage_event", event.pk)
    later, taken = list(later_dates(event).not_cancelled()), occupancy_of(event).taken
    counts = {"dates": len(later), "seats": sum(each.taken for each in occupancy_of_each(later))}
    seen = {"seats_seen": taken, "later_seats_seen": counts["seats"]}
    form = bind_form(CancelForm, request, initial=seen)
    with_later = _effects_of_cancelling([event, *later]) if later else []
    if later:
        dates = ngettext(
            "There is %(dates)s later date.", "There are %(dates)s later dates.", len(later)
        )
        seats = ngettext(
            "With those, %(seats)s seat is booked in all.",
            "With those, %(seats)s seats are booked in all.",
            in_all := taken + counts["seats"],
        )
        form.fields["later"].help_text = " ".join(
            [dates % counts, seats % {"seats": in_all}, *(each.before for each in with_later)]
        )
    else:
        del form.fields["later"]
    effects = _effects_of_cancelling([event])
    if form.is_valid():
        with refusals_shown_on(form):
            note, by = form.cleaned_data["note"], user_of(request)
            if not form.cleaned_data.get("later"):
                cancel_event(event, note, by=by)
                return _redirect(request, event, _("Canceled. Its bookings are kept."), effects)
            cancel_this_and_later(event, note, by=by)
            text = _("Canceled, and so are the later dates (%(dates)s). Their bookings are kept.")
            messages.success(request, what_was_done(text % counts, with_later))
            return redirect("series", event.series_id)
    context = {
        "form": form,
        "event": event,
        "venue": event.venue,
        "taken": taken,
        "effects": who_is_told([event] if event.is_ahead and mail_is_set_up() else []),
    }
    return render(request, "events/cancel.html", context)


def _effects_of_cancelling(events: list[Event]) -> list[Effect]:
    events = [each for each in events if not each.is_cancelled]
    effects = who_is_told([each for each in events if each.is_ahead])
    if amount := refunds_in_words(events):
        before = _("Five minutes later, all %(amount)s that was paid by card is refunded.")
        after = _("In five minutes, %(amount)s goes back to the cards that paid.")
        effects.append(Effect(before % {"amount": amount}, after % {"amount": amount}))
    return effects


@login_required
@require_POST
def restore(request: HttpRequest, event_id: UUID) -> HttpResponse:
    before = staff_event(request, event_id, Role.MANAGER)
    if before.series and "ending" in request.POST:
        with refusals_flashed(request):
            _undo_ending(request, before.series)
        return redirect("series", before.series_id)
    event = restore_event(before, by=user_of(request))
    effects = _effects_of_restoring([event]) if before.is_cancelled else []
    return _redirect(request, event, _("It is back on."), effects)


def _undo_ending(request: HttpRequest, series: Series) -> None:
    ending = series.endings.filter(pk=posted_number(request, "ending")).first()
    if not (dates := undo_ending(ending, by=user_of(request)) if ending else []):
        messages.info(request, _("Those dates have been put back on already."))
        return
    text = ngettext("%(count)s date is back on.", "%(count)s dates are back on.", len(dates))
    said = what_was_done(text % {"count": len(dates)}, _effects_of_restoring(dates))
    messages.success(request, said)


def _effects_of_restoring(events: list[Event]) -> list[Effect]:
    effects = who_is_told([each for each in events if each.is_ahead])
    if count := parties_to_pay_again(events):
        text = ngettext(
            "%(count)s party’s card has been refunded already, so it must pay again.",
            "%(count)s parties’ cards have been refunded already, so they must pay again.",
            count,
        ) % {"count": count}
        effects.append(Effect(text, text))
    return effects


def notification_summary(*events: Event) -> str:
    """Return a sentence for staff on how those who booked will hear of a change.

    It is empty if nobody has booked.
    """
    if not any(each.taken for each in occupancy_of_each(events)):
        return ""
    if mail_is_set_up():
        return _("Everyone who gave an email address is being told.")
    no_mail = _("This site sends no mail, so tell those who booked.")
    return " ".join([no_mail, _("The page “Write to them” has a message to copy.")])


def _redirect(request: HttpRequest, event: Event, text: str, effects: list[Effect]) -> HttpResponse:
    messages.success(request, what_was_done(text, effects))
    if event.series_id and "from_series" in request.POST:
        return redirect("series", event.series_id)
    return redirect("manage_event", event.pk)


@login_required
def series(request: HttpRequest, series_id: UUID) -> HttpResponse:
    """List the coming dates of a series."""
    found = get_for_staff_or_404(
        request, Series.objects.select_related("venue"), Role.MANAGER, pk=series_id
    )
    dates = Event.objects.filter(series=found).exclude(series_day=None, is_cancelled=True)
    ending = found.endings.filter(events__in=dates.coming()).order_by("pk").last()
    context = {
        "series": found,
        "ended": list(ending.events.order_by("starts_at")) if ending else [],
        "venue": found.venue,
        "title": dates.order_by("edited_alone", "-starts_at")[0].title,
        "pattern": pattern_in_words(found),
        "notes": notes_on(found),
        "last_night": dates.not_cancelled().order_by("starts_at").last(),
        "occupancies": occupancy_of_each(dates.coming().unplayed().select_related("venue")),
    }
    return render(request, "events/series.html", context)


@login_required
def poster(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    return render(request, "events/poster.html", {"event": event, "venue": event.venue})


@login_required
def spread_the_word(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the venue's link, calendar feed and code for embedding."""
    venue = staff_venue(request, slug)
    snippet = format_html(
        '<iframe src="{}" title="{}" width="100%" height="420" style="border: 0"></iframe>',
        shareable(request, reverse("venue_embed", args=[slug])),
        _("Bunco nights at %(venue)s") % {"venue": venue.name},
    )
    return render(request, "events/spread.html", {"venue": venue, "snippet": snippet})
