"""Serve a member's own page, and the steps that she can take there or from her ticket."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from bookings.clubs import dishes
from bookings.clubs.forms import DishForm
from bookings.clubs.hostesses import RIGHT_LASTS, club_night_of, stand_in_account_for
from bookings.clubs.models import Member
from bookings.clubs.overview import Overview
from bookings.clubs.reply_status import Reply, replies_to
from bookings.clubs.replying import say_no, say_yes
from bookings.events import calendar
from bookings.events.models import Event, EventQuerySet, Status
from bookings.reservations.models import Ticket
from bookings.reservations.views.ticket import with_ticket
from core.players.models import Player
from core.ui.forms import posted_id, refusals_flashed
from core.venues.access import is_staff

MOST_COMING = 12
MOST_EARLIER = 6


@never_cache
def member_page(request: HttpRequest, key: str) -> HttpResponse:
    """Show a member her club's nights, and take her replies.

    The key in her link is all she needs.
    """
    member = Member.objects.current().filter(key=key, venue__is_private=True).first()
    if member is None:
        return render(request, "clubs/no_link.html", status=404)
    if request.method == "POST":
        with refusals_flashed(request):
            event = get_object_or_404(_published_nights(member), pk=posted_id(request, "night"))
            if "run" in request.POST and club_night_of(event).hostess == member:
                if not is_staff(request, event):
                    login(request, stand_in_account_for(member))
                return redirect("club_night", event.pk)
            _take_posted_step(request, event, member.player, member)
        return redirect(member)
    overviews = [Overview.of(event) for event in _published_nights(member).coming()[:MOST_COMING]]
    played = (
        Ticket.objects.live()
        .with_related()
        .filter(player=member.player, booking__event__in=_published_nights(member).past())
    )
    hosted = (
        _published_nights(member)
        .past()
        .not_cancelled()
        .filter(club_night__hostess=member, starts_at__gt=timezone.now() - RIGHT_LASTS)
    )
    to_play = (each for each in overviews if not (each.event.is_cancelled or each.event.is_played))
    context = {
        "venue": member.venue,
        "member": member,
        "nights": [(each, each.replies.of(member)) for each in overviews],
        "next": next(to_play, None),
        "played": played.order_by("-booking__event__starts_at")[:MOST_EARLIER],
        "hosted": hosted,
    }
    return render(request, "clubs/member_page.html", context)


@require_safe
def member_feed(request: HttpRequest, feed_key: str) -> HttpResponse:
    """Return the club's nights as a calendar feed."""
    member = get_object_or_404(Member.objects.current(), feed_key=feed_key, venue__is_private=True)
    return calendar.feed(request, _published_nights(member), member.venue.name)


@require_POST
@with_ticket
def ticket_step(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Take a reply or a dish from a ticket's page.

    Emails lead to her ticket, so for that night it does what her own page does.
    """
    event = ticket.event
    member = event.venue.members.current().filter(player=ticket.player).first()
    is_a_club = event.venue.is_private and not event.venue.is_quick
    if not is_a_club or not (member or ticket.booking.is_confirmed):
        raise Http404
    with refusals_flashed(request):
        _take_posted_step(request, event, ticket.player, member)
    latest = replies_to(event).of(member).ticket if member else None
    return redirect(latest if latest and latest.player == ticket.player else ticket)


def _take_posted_step(
    request: HttpRequest, event: Event, player: Player, member: Member | None
) -> None:
    posted = request.POST
    if member and "yes" in posted:
        say_yes(event, member)
        if replies_to(event).of(member).reply is Reply.IN_LINE:
            messages.info(request, _("No seat is free now, so you are in line for one."))
    elif member and "no" in posted:
        say_no(event, member)
    elif "take" in posted:
        dishes.take_dish(event, posted_id(request, "take"), player)
    elif "give_up" in posted:
        dishes.give_up_dish(event, posted_id(request, "give_up"), player)
    elif "dish" in posted:
        form = DishForm(posted)
        if form.is_valid():
            dishes.add_dish(event, **form.cleaned_data, player=player)
        for errors in form.errors.values():
            messages.error(request, " ".join(map(str, errors)))


def _published_nights(member: Member) -> EventQuerySet:
    return Event.objects.filter(venue=member.venue, status=Status.PUBLISHED).select_related("venue")
