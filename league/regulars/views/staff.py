"""This page shows a manager her regulars, and lets her invite people back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.reservations.models import ACTIVE
from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import posted_id, refusals_flashed
from core.venues.access import staff_venue
from core.venues.models import Role
from league.regulars.attendance import regulars_of
from league.regulars.inviting import addresses_to_invite, set_inviting
from league.regulars.models import Inviting, StandingSeat
from league.regulars.standing_seats import coming_bookings, end_standing_seat


@login_required
def regulars(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    seats = StandingSeat.objects.filter(series__venue=venue).select_related("player")
    if request.method == "POST":
        with refusals_flashed(request):
            if "invite" in request.POST:
                set_inviting(venue, request.POST["invite"] == "on", by=user_of(request))
            else:
                for seat in seats.filter(pk=posted_id(request, "end")):
                    if not (question := _before_ending(seat)).is_given(request):
                        return question.page(request, request.path, venue=venue)
                    end_standing_seat(seat, by=user_of(request))
                    messages.success(request, _("That standing seat has ended."))
        return redirect("regulars", slug)
    coming, stopped = regulars_of(venue)
    context = {
        "venue": venue,
        "coming": coming,
        "stopped": stopped,
        "seats": seats.order_by("player__name_key"),
        "inviting": Inviting.objects.filter(venue=venue).first(),
        "followers": venue.followers.exclude(confirmed_at=None).count(),
        "addresses": len(addresses_to_invite(venue)),
    }
    return render(request, "regulars/regulars.html", context)


def _before_ending(seat: StandingSeat) -> Confirmation:
    count = coming_bookings(seat).filter(status__in=ACTIVE).count()
    cancelled = ngettext(
        "%(count)s coming booking is canceled.", "%(count)s coming bookings are canceled.", count
    )
    return Confirmation(
        _("End the standing seat of %(name)s?") % {"name": seat.player.name},
        [cancelled % {"count": count}, _("She gets no email, and only she can ask for it again.")],
        _("Yes, end it"),
    )
