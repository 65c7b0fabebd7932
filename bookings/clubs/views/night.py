"""Serve a night's replies, box and dishes, for its hostess and the club's staff."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.clubs import dishes, replying
from bookings.clubs.access import club_event
from bookings.clubs.forms import HostessDishForm
from bookings.clubs.hostesses import club_night_of, stand_in_account_for
from bookings.clubs.log_actions import PASS_SHOWN
from bookings.clubs.overview import Overview
from bookings.clubs.reply_status import replies_to
from bookings.clubs.replying import REPLIES
from bookings.clubs.supplies import mark_packed
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event
from core.accounts.models import user_of
from core.accounts.views.passes import show_pass
from core.audit.recording import record
from core.mail.delivery import mail_is_set_up
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.ui.links import has_public_address


@never_cache
@login_required
def club_night(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the hostess's page for a night, and take any step that she posts from it."""
    event = club_event(request, event_id)
    members = list(event.venue.members.current())
    form = bind_form_for_button("dish", HostessDishForm, request, members=members)
    if form.is_valid():
        with refusals_shown_on(form):
            dishes.add_dish(event, **form.cleaned_data, by=user_of(request))
            return redirect("club_night", event.pk)
    if "pass" in request.POST and (hostess := club_night_of(event).hostess):
        here = reverse("club_night", args=[event.pk])
        with transaction.atomic():
            record(user_of(request), PASS_SHOWN, event, night=night_phrase(event), name=hostess)
            return show_pass(request, stand_in_account_for(hostess), here, name=hostess.name)
    if request.method == "POST" and not form.is_bound:
        with refusals_flashed(request):
            _take_posted_step(request, event)
        return redirect("club_night", event.pk)
    overview = Overview.of(event)
    hostess = overview.night.hostess
    context: dict[str, object] = {
        "event": event,
        "venue": event.venue,
        "overview": overview,
        "form": form,
        "members": members,
        "can_sign_in_hostess": hostess is not None and hostess.stand_in_id != request.user.pk,
        **_how_members_are_asked(overview),
    }
    lines = render_to_string("clubs/for_the_chat.txt", context, request).splitlines()
    return render(request, "clubs/night.html", {**context, "chat": "\n".join(filter(None, lines))})


def _how_members_are_asked(overview: Overview) -> dict[str, object]:
    """Return the context that says whether email reaches the members, or the hostess must ask."""
    sends_mail, is_public = mail_is_set_up(), has_public_address()
    can_answer_by_mail = sends_mail and is_public
    unsubscribed = overview.event.venue.unsubscribed.values_list("email", flat=True)
    if overview.night.taking_replies:
        ask_label = _("Add the new members")
    else:
        ask_label = _("Ask the regulars") if sends_mail else _("Start taking replies")
    return {
        "mail_is_set_up": sends_mail,
        "has_public_address": is_public,
        "ask_label": ask_label,
        "must_ask_in_chat": overview.night.taking_replies and not can_answer_by_mail,
        # Where mail reaches nobody, the page says so once, and not in every row.
        "addresses_without_mail": {"", *unsubscribed} if can_answer_by_mail else set(),
    }


def _take_posted_step(request: HttpRequest, event: Event) -> None:
    posted, by = request.POST, user_of(request)
    if "ask" in posted:
        replying.invite_members(event, by=by)
    elif "all_yes" in posted:
        shown = posted["all_yes"].split()
        among = [each.pk for each in event.venue.members.all() if str(each.pk) in shown]
        replying.say_yes_for_the_rest(event, among=among if shown else None, by=by)
    elif "pack" in posted or "unpack" in posted:
        mark_packed(event, posted.get("pack") or posted.get("unpack", ""), "pack" in posted, by=by)
    elif "remove" in posted:
        dishes.remove_dish(event, posted_id(request, "remove"), by=by)
    for reply in REPLIES.keys() & posted.keys():
        member = get_object_or_404(event.venue.members.current(), pk=posted_id(request, reply))
        asked = replies_to(event).substitutes_asked
        REPLIES[reply](event, member, by=by)
        if reply == "give":
            _say_who_lost_an_offer(request, event, member.name, asked)
        if reply == "yes" and Overview.of(event).replies.of(member).reply == "in_line":
            messages.info(
                request, _("No seat is free, so %(name)s is in line.") % {"name": member.name}
            )


def _say_who_lost_an_offer(request: HttpRequest, event: Event, name: str, asked: list[str]) -> None:
    for other in set(asked) - {name, *replies_to(event).substitutes_asked}:
        text = _("%(name)s has the seat. %(other)s no longer has an offer, and is back in line.")
        messages.success(request, text % {"name": name, "other": other})
