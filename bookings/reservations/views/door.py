"""Serve an event's page for staff, where they check people in at the door."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations import checkin
from bookings.reservations.bill_steps import steps_at, take_step_at
from bookings.reservations.bills import spent_words
from bookings.reservations.desks import Desk
from bookings.reservations.door_list import door_list
from bookings.reservations.finding import PARTIES_ON_A_PAGE, whole_parties
from bookings.reservations.floods import suspects
from bookings.reservations.models import ACTIVE, STANDING, Booking, Ticket
from bookings.reservations.renaming import name_guest
from bookings.reservations.sales import kinds_for_walk_ins, sell_seat
from bookings.reservations.walk_ins import (
    admit,
    admit_newcomer,
    is_on_the_list,
    newcomer,
    remove_walk_in,
    returning_players,
)
from core.accounts.models import user_of
from core.double_taps.middleware import handles_repeats
from core.players.models import NAME_LENGTH, Player
from core.players.names import search_key
from core.refusal import Invalid, Refused
from core.ui.forms import LineField, posted_id, refusals_flashed
from core.ui.money import format_money
from core.ui.text import one_line

# A change can be committed a little after its time was taken, so each look overlaps the last.
OVERLAP = timedelta(seconds=5)
GUEST_FIELD = re.compile(r"name-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")


@never_cache
@login_required
def manage_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show staff an event's menu, and its guest list for checking people in."""
    desk = staff_desk(request, event_id)
    context = guest_list_context(request, desk) | {"suspects": len(suspects(desk.event))}
    return render(request, "reservations/door.html", context)


def staff_desk(request: HttpRequest, event_id: UUID) -> Desk:
    """Return the door of a member of the event's staff, or raise a 404."""
    return Desk(staff_event(request, event_id), user_of(request))


def guest_list_context(request: HttpRequest, desk: Desk) -> dict[str, object]:
    """Return what `door_guest_list.html` shows."""
    now, typed = timezone.now(), _searched_name(request)
    listed = door_list(request, desk.event, typed)
    parties = parties_at(desk, Q(pk__in=list(listed.page)))
    has_guests = not desk.event.is_cancelled and checkin.guest_list(desk.event).exists()
    return {
        **_figures_context(desk, now),
        "offers_everyone": has_guests and desk.is_staff,
        **_walk_ins_context(desk, typed),
        "parties": parties,
        "page": listed.page,
        "is_long": listed.is_long,
        "twice": listed.twice,
    }


@handles_repeats
@never_cache
@login_required
def door_updates(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return updates_at(request, staff_desk(request, event_id))


def updates_at(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Take any posted step at the door, and return what has changed since `door.js` last asked.

    A browser without that script is redirected.
    """
    now, refusal = timezone.now(), ""
    if request.method == "POST":
        refusals = [*_save_posted_names(request, desk), take_posted_step(request, desk)]
        refusal = " ".join(filter(None, refusals))
    if (since := _last_update_time(request)) is None:
        if refusal:
            messages.error(request, refusal)
        scanned = request.POST.get("scanned", "")
        if desk.is_staff and scanned.isascii() and scanned.isalnum():
            return redirect("ticket", scanned)
        return redirect(desk.list_url)
    changed = Q(updated_at__gte=since - OVERLAP)
    if "page" in request.GET and desk.event.bookings.filter(changed).count() > PARTIES_ON_A_PAGE:
        # Only her page is sent, with any party that must leave it.
        on_the_page = door_list(request, desk.event, _searched_name(request)).page
        changed &= Q(pk__in=list(on_the_page)) | ~Q(status__in=STANDING)
    parties = parties_at(desk, changed)
    return render(
        request,
        "reservations/door_update.html",
        {**_figures_context(desk, now), "parties": parties, "refusal": refusal},
    )


@never_cache
@login_required
def walk_in(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Let in someone who has no seat, or remove her. A GET suggests whom a name may mean."""
    desk = staff_desk(request, event_id)
    event, by = desk.event, desk.user
    if request.method != "POST" or (desk.shows_bills and "remove" not in request.POST):
        return walk_in_at(request, desk)
    with refusals_flashed(request):
        if "remove" in request.POST:
            booking = get_object_or_404(event.bookings, pk=posted_id(request, "remove"))
            messages.success(request, _removal_in_words(remove_walk_in(booking, by=by), event))
            return redirect("manage_event", event_id)
        if "arrive" in request.POST:
            player = get_object_or_404(event.venue.players, pk=posted_id(request, "arrive"))
            ticket = admit(event, player, by=by)
        else:
            ticket = admit_newcomer(event, posted_name(request), by=by)
        done = _("%(name)s is on the list, and checked in.")
        if event.price and ticket.paid is None:
            done = _("%(name)s is checked in, and has yet to pay.")
        if (seats := Event.objects.get(pk=event_id).seats) > event.seats:
            done += " " + _("The night was full, and now has %(seats)s seats.")
        messages.success(request, done % {"name": ticket.player.name, "seats": seats})
    return redirect("manage_event", event_id)


def walk_in_at(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Suggest whom a name may mean, or sell the posted walk-in a seat and show her bill."""
    if request.method != "POST":
        return render(
            request, desk.walk_ins_template, _walk_ins_context(desk, _searched_name(request))
        )
    with refusals_flashed(request):
        ticket, added = _sell_posted_seat(request, desk)
        said = [_("%(name)s is checked in.")]
        if added:
            said.append(_("The night was full, and now has %(seats)s seats."))
        if desk.event.booking_closed and desk.is_staff:
            said.append(_("The game has started, so she needs you to bring her in."))
        elif desk.event.booking_closed:
            said.append(_("The game has started, so the host seats her from the console."))
        values = {"name": ticket.player.name, "seats": desk.event.seats + added}
        messages.success(request, " ".join(said) % values)
        return redirect(desk.bill_url(ticket.booking_id))
    return redirect(desk.list_url)


@transaction.atomic
def _sell_posted_seat(request: HttpRequest, desk: Desk) -> tuple[Ticket, int]:
    """Return the walk-in's ticket, and how many seats were added. A volunteer may add none."""
    event = lock_event(desk.event.pk)
    if "arrive" in request.POST:
        known = event.venue.players if desk.is_staff else _with_a_booking(event)
        player = get_object_or_404(known, pk=posted_id(request, "arrive"))
    else:
        player = newcomer(event, posted_name(request))
    kind = posted_id(request, "kind") if "kind" in request.POST else None
    ticket = sell_seat(event, player, kind, by=desk.user)
    added = Event.objects.get(pk=event.pk).seats - event.seats
    if added and not desk.is_staff:
        raise Refused("sold_out", _("Nobody was added, because the night is full. Ask the host."))
    return ticket, added


def _with_a_booking(event: Event) -> QuerySet[Player]:
    """Return the only players whom a volunteer may know of: those booked or in line tonight."""
    return Player.objects.filter(
        pk__in=Ticket.objects.active().filter(booking__event=event).values("player")
    )


@login_required
@require_POST
def check_in_everyone(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Check everyone in, or undo that. The undo applies only to those whom this step checked in."""
    everyone, door = (
        checkin.guest_list(staff_event(request, event_id)),
        reverse("manage_event", args=[event_id]),
    )
    if "undo" not in request.POST:
        with refusals_flashed(request):
            at = checkin.check_in(everyone, by=user_of(request))
            if everyone.filter(checked_in_at=at).exists():
                door += "?" + urlencode({"all": at.isoformat()})
        return redirect(door)
    with suppress(forms.ValidationError):
        at = forms.DateTimeField().clean(request.POST["undo"])
        checkin.undo_check_in(everyone.filter(checked_in_at=at), by=user_of(request))
    return redirect(door)


def posted_name(request: HttpRequest, field: str = "name") -> str:
    """Return the posted name, cleaned, or raise `Invalid`."""
    try:
        return str(LineField(max_length=NAME_LENGTH).clean(request.POST.get(field)))
    except forms.ValidationError as error:
        raise Invalid("name", " ".join(error.messages)) from error


def _save_posted_names(request: HttpRequest, desk: Desk) -> list[str]:
    """Name each guest whose field was filled in, and return why any of them was refused."""
    refusals = []
    tickets = Ticket.objects.with_related().filter(booking__event=desk.event, position__gt=0)
    for field in request.POST:
        if (found := GUEST_FIELD.fullmatch(field)) and request.POST[field].strip():
            try:
                if not (ticket := tickets.filter(pk=found[1]).first()):
                    raise Refused("no_seat", _("That guest’s seat has been given up."))
                name_guest(ticket, posted_name(request, field), by=desk.user)
            except Refused as refusal:
                refusals.append(refusal.reason)
    return refusals


def take_posted_step(request: HttpRequest, desk: Desk) -> str:
    """Take the step of the posted button, and return why it was refused, or ""."""
    for step in steps_at(desk) & request.POST.keys():
        pk, _colon, saw = request.POST[step].partition(":")
        try:
            target = forms.UUIDField().clean(pk)
            seen = forms.IntegerField(required=False, min_value=0, max_value=2**62).clean(saw)
            take_step_at(desk, step, target, seen)
        except forms.ValidationError:
            return _("That did not go through. Reload the page and try again.")
        except Refused as refusal:
            return refusal.reason
    return ""


def _removal_in_words(booking: Booking, before: Event) -> str:
    event = booking.event
    said = [_("%(name)s is removed. You can restore her under Bookings.")]
    if event.seats < before.seats:
        said.append(_("The night has %(seats)s seats again."))
    if booking.to_give_back:
        said.append(_("She has %(amount)s to get back."))
    if event.booking_closed:
        said.append(
            _(
                "If she was playing, she is out of the game too, "
                "from the next round that has not started."
            )
        )
    amount = format_money(booking.to_give_back, event)
    values = {"name": booking.name, "seats": event.seats, "amount": amount}
    return " ".join([" ".join(said) % values, *spent_words(booking)])


def _last_update_time(request: HttpRequest) -> datetime | None:
    since = request.GET.get("since", "")
    return (
        datetime.fromtimestamp(int(since), UTC) if since.isdecimal() and len(since) < 11 else None
    )


def _searched_name(request: HttpRequest) -> str:
    return one_line(request.GET.get("name", ""))[:NAME_LENGTH]


def parties_at(desk: Desk, which: Q) -> list[Booking]:
    """Return some of the event's parties by name, with all that the door shows of them."""
    ids = list(desk.event.bookings.filter(which).values_list("pk", flat=True))
    return sorted(whole_parties(desk.event, ids), key=lambda each: search_key(each.name))


def _figures_context(desk: Desk, now: datetime) -> dict[str, object]:
    event = desk.event
    state = (
        event.booking_closed,
        event.is_cancelled,
        event.price,
        event.currency,
        desk.shows_bills,
    )
    waiting = event.bookings.filter(status__in=ACTIVE, unasked=False).exclude(place=None)
    return {
        "desk": desk,
        "event": event,
        "venue": event.venue,
        "figures": checkin.door_figures(event),
        "waiting": waiting.count(),
        # When any of these changes, every party's buttons do.
        "state": " ".join(map(str, state)),
        "now": int(now.timestamp()),
    }


def _walk_ins_context(desk: Desk, typed: str) -> dict[str, object]:
    event = desk.event
    returning = returning_players(event, typed) if typed else []
    if not desk.is_staff:
        tonight = set(_with_a_booking(event).filter(pk__in=[each.pk for each in returning]))
        returning = [each for each in returning if each in tonight]
    in_line = Ticket.objects.active().filter(booking__event=event, player__in=returning)
    bookings = {each.player_id: each.booking for each in in_line.select_related("booking")}
    return {
        "desk": desk,
        "event": event,
        "typed": typed,
        "kinds": kinds_for_walk_ins(event) if typed else [],
        "returning": returning,
        "in_line": bookings.items(),
        "on_the_list": bool(typed) and is_on_the_list(event, typed),
    }
