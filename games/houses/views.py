"""Serves the house rules editor, for a venue's saved rules and for one event's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from bookings.events.stakes import StakesAsTold
from bookings.reservations.waitlist import seats_taken
from core.accounts.models import user_of
from core.ui.confirming import CONFIRMED, Confirmation
from core.ui.forms import refusals_shown_on
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.locks import lock_venue
from core.venues.models import Role, Venue
from games.houses import wording
from games.houses.editor import Editor, asks_to_save
from games.houses.editor_page import editor_page
from games.houses.models import EarlierRules
from games.houses.planned_nights import planned_nights
from games.houses.rules_list import list_page, list_step
from games.houses.saved_rules import are_alike, delete_saved, save_for_venue
from games.nights.hosting.rule_changes import (
    choose_rules,
    choose_rules_for_this_and_later,
    rules_are_frozen,
)
from games.nights.house import House
from games.nights.house.choices import example_choices, rules_choices
from games.nights.models import Entrant, SavedRules
from games.nights.storage.queries import started_nights
from games.rules.seating import SEATS

USUAL_PLAYERS = 12


@login_required
def venue_rules(request: HttpRequest, slug: str) -> HttpResponse:
    """List the rules that a venue can start from, or edit those named by `?from=`."""
    venue = staff_venue(request, slug, Role.MANAGER)
    if request.POST.keys() & {"restore", "update"}:
        return list_step(request, venue)
    with _locked_to_save(request, venue) as venue:
        if (start := _house_named_in_url(request, venue, venue.currency)) is None:
            return list_page(request, venue)
        # Saved amounts stay in their currency until she asks to enter them again.
        keeps_currency = not start.fits(venue.currency) and "new_amounts" not in request.GET
        currency = start.currency if keeps_currency else venue.currency
        editor = Editor(request, venue, start, currency, USUAL_PLAYERS, name=start.name)
        question = None
        if house := editor.house_to_save():
            house = _under_the_name_in_use(venue, house, _id_in_url(request))
            same_name = venue.saved_rules.filter(name=house.name).values_list("pk", flat=True)
            is_an_edit = _id_in_url(request) in same_name
            question = _question(house.name, [] if is_an_edit else _replacing(venue, house))
            if question is None or question.is_given(request):
                save_for_venue(venue, house, by=user_of(request))
                messages.success(request, _("The house rules are saved."))
                return redirect("venue_rules", slug)
    return editor_page(editor, confirmation=question, keeps_currency=keeps_currency)


@login_required
def event_rules(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Edit one event's house rules, and on request those of its series' later dates."""
    event = staff_event(request, event_id, Role.MANAGER)
    posted = request.POST
    later = "later" in posted or (CONFIRMED in posted and "asked_about_later" in posted)
    with _locked_to_save(request, event.venue, event):
        editor, question = _event_editor(request, event), None
        if house := editor.house_to_save():
            question = _question_for_event(event, house, editor.start, later)
            if question is None or question.is_given(request):
                question = None
                with refusals_shown_on(editor.form):
                    _save_for_event(request, event, house, editor, later)
                    has_started = started_nights().filter(event=event).exists()
                    return redirect("console" if has_started else "manage_event", event_id)
    return editor_page(
        editor,
        event=event,
        offers=rules_choices(event.venue, event.currency),
        examples=example_choices(event.currency),
        has_later_dates=later_dates(event).exists(),
        confirmation=question,
        asks_about_later=later and question is not None,
    )


@login_required
@require_POST
def delete_rules(request: HttpRequest, rules_id: UUID) -> HttpResponse:
    """Delete a venue's saved rules, and offer to undo that. Events keep their own copies."""
    kept = EarlierRules.objects.filter(saved_id=rules_id)
    with suppress(Http404):  # If this is a repeat, the copy that was kept is still there.
        saved = get_for_staff_or_404(request, SavedRules.objects.all(), Role.MANAGER, pk=rules_id)
        delete_saved(saved, by=user_of(request))
    latest = kept.values_list("pk", flat=True).first()
    earlier = get_for_staff_or_404(request, kept, Role.MANAGER, pk=latest)
    return redirect(f"{reverse('venue_rules', args=[earlier.venue.slug])}?deleted={earlier.pk}")


@contextmanager
def _locked_to_save(
    request: HttpRequest, venue: Venue, event: Event | None = None
) -> Iterator[Venue]:
    """Yield the venue. For a save, it and the event stay locked from the reading to the writing."""
    if not asks_to_save(request):
        yield venue
        return
    with transaction.atomic():
        venue = lock_venue(venue.pk)
        if event:
            lock_event(event.pk)
        yield venue


def _id_in_url(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.GET.get("from", ""))
    except ValueError:
        return None


def _house_named_in_url(request: HttpRequest, venue: Venue, currency: str) -> House | None:
    """Return the house that `?from=` names, with a preset's amounts in this currency.

    Saved rules may have been deleted while she was editing them, and then they are as they were.
    """
    offers = rules_choices(venue, currency) | example_choices(currency)
    if offer := offers.get(request.GET.get("from", "")):
        return offer.house
    saved_id = _id_in_url(request)
    earlier = venue.earlier_rules.filter(saved_id=saved_id).first() if saved_id else None
    return House.stored(earlier) if earlier else None


def _event_editor(request: HttpRequest, event: Event) -> Editor:
    own, frozen = House.of(event), rules_are_frozen(event)
    start = _house_named_in_url(request, event.venue, event.currency)
    if start and frozen:  # If it is posted, play began while the page was open.
        start = replace(start, preset=own.preset, rules=own.rules) if request.POST else None
    return Editor(
        request,
        event.venue,
        start or own,
        event.currency,
        _head_count(event),
        frozen=frozen,
        replacing=own if start else None,
    )


def _head_count(event: Event) -> int:
    """Return how many are playing, or else are booked. Until a table is, go by the seats."""
    booked = seats_taken([event]).get(event.pk, 0)
    playing = Entrant.objects.filter(night=event.pk).count()
    return playing or (booked if booked >= SEATS else event.seats)


def _under_the_name_in_use(venue: Venue, house: House, editing: UUID | None = None) -> House:
    """Return the house under the name of other saved rules that differs only in its capitals."""
    names = [name for pk, name in venue.saved_rules.values_list("pk", "name") if pk != editing]
    alike = [each for each in names if each.casefold() == house.name.casefold()]
    return replace(house, name=alike[0]) if alike and house.name not in alike else house


def _replacing(venue: Venue, house: House) -> list[str]:
    """Return what saving this house under its name would replace, if anything."""
    taken = venue.saved_rules.filter(name=house.name).first()
    if taken is None or are_alike(House.stored(taken), house):
        return []
    values = {"name": taken.name, "summary": wording.summary(House.stored(taken), venue)}
    return [
        _("You already have rules called “%(name)s”: %(summary)s.") % values,
        _("You can restore them from Earlier rules. To keep both, change the name below."),
    ]


def _question(name: str, replacing: list[str]) -> Confirmation | None:
    if not replacing:
        return None
    values = {"name": name}
    return Confirmation(
        _("Replace “%(name)s”?") % values, replacing, _("Replace “%(name)s”") % values
    )


def _as_for_event(house: House, start: House) -> House:
    """Return the house for the night. Saved rules keep their name unless something differs."""
    return start if not house.name and are_alike(start, replace(house, name=start.name)) else house


def _question_for_event(
    event: Event, house: House, start: House, later: bool
) -> Confirmation | None:
    replacing = _replacing(event.venue, house) if house.name else []
    if later and (effects := wording.effects_on_later_dates(event, _as_for_event(house, start))):
        return Confirmation(
            _("Change the later dates too?"), effects + replacing, _("Change them all")
        )
    return _question(house.name, replacing)


@transaction.atomic
def _save_for_event(
    request: HttpRequest, event: Event, house: House, editor: Editor, later: bool
) -> None:
    by, said = user_of(request), [_("The house rules are saved.")]
    own = _as_for_event(house, editor.start).for_currency(event.currency)
    stakes = StakesAsTold([event, *(later_dates(event) if later else [])])
    if later:
        count = choose_rules_for_this_and_later(event, own, by=by)
        changed = ngettext("%(count)s date changed.", "%(count)s dates changed.", count)
        said.append(changed % {"count": count})
    elif choose_rules(event, own, by=by):
        Event.objects.filter(pk=event.pk).update(edited_alone=True)
    if (
        house.name
        and (nights := planned_nights(save_for_venue(event.venue, house, by=by))).outdated
    ):
        said += [wording.still_outdated(nights), _("Update from the venue’s House rules page.")]
    messages.success(request, " ".join(said))
    for warning in stakes.warnings():
        messages.warning(request, warning)
    if editor.ignores_scoring_changes():
        messages.warning(request, _("Play had begun, so the scoring stays as it was."))
