"""Handles the buttons with which the host decides an award, and hands it over."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.models import Event
from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import posted_id, posted_number, refusals_flashed
from core.ui.text import one_line
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role
from games.nights.models import Night
from games.nights.storage.queries import nights
from games.prizes import host_decisions, payouts
from games.prizes.holdings import holdings_of
from games.prizes.models import Award, Payout
from games.prizes.notices import award_in_words

DECISIONS = {
    "roll_off": host_decisions.roll_off,
    "split": host_decisions.split,
    "reopen": host_decisions.reopen,
    "let_stand": host_decisions.let_stand,
    "reprice": host_decisions.reprice,
    "undo": host_decisions.undo_decision,
}


@login_required
@require_POST
def decide_award(request: HttpRequest, award_id: UUID) -> HttpResponse:
    """Carry out the host's decision about an award, and go back to the console."""
    award = get_for_staff_or_404(request, Award.objects.all(), Role.HOST, pk=award_id)
    console, step = reverse("console", args=[award.night_id]), request.POST.get("step", "")
    with refusals_flashed(request), transaction.atomic():
        host_decisions.lock_award(award)
        if step in ("handed_over", "not_handed_over"):
            _hand_over(request, award, step == "handed_over")
        elif question := _check_seen(request, award, step):
            return question.page(request, console, venue=award.venue)
        else:
            _decide(request, award, step)
    return redirect(console)


def _in_words(award: Award) -> str:
    return award_in_words(award, holdings_of(award))


def _check_seen(request: HttpRequest, award: Award, step: str) -> Confirmation | None:
    """Refuse a button if the award has changed since its page was drawn.

    An overruling has a typed reason, so that is kept, in a question to ask.
    """
    if request.POST.get("seen", award.mark) == award.mark:
        return None
    changed = _("Nothing was saved, because this prize has changed since you looked.")
    if step != "overrule":
        raise Refused("changed", f"{changed} {_in_words(award)}")
    typed = {name: one_line(request.POST.get(name, "")) for name in ("winner", "reason")}
    if ([typed["winner"]], typed["reason"]) == ([one.name for one in award.players], award.reason):
        return None
    question = Confirmation(
        _("Still give it to %(winner)s?") % typed,
        [changed, _in_words(award), _("Your reason: %(reason)s") % typed],
        _("Overrule"),
    )
    return None if question.is_given(request) else question


def _decide(request: HttpRequest, award: Award, step: str) -> None:
    """Carry out one decision. If anything was handed over, say what that leaves to settle."""
    winner, reason = (one_line(request.POST.get(name, "")) for name in ("winner", "reason"))
    if step == "choose":
        host_decisions.choose(award, winner, by=user_of(request))
    elif step == "overrule":
        host_decisions.overrule(award, winner, reason, by=user_of(request))
    elif step in DECISIONS:
        DECISIONS[step](award, by=user_of(request))
    if any(each.handed_over for each in holdings_of(award)):
        messages.info(request, _in_words(award))


def _hand_over(request: HttpRequest, award: Award, done: bool) -> None:
    share = award.shares.filter(pk=posted_number(request, "share")).first()
    if share is None:
        changed = _("Nothing was saved, because this prize has changed since you looked.")
        raise Refused("changed", f"{changed} {_in_words(award)}")
    act = payouts.pay_out if done else payouts.take_all_back
    act(award, share.entrant.player_id, seen=request.POST.get("seen", ""), by=user_of(request))


@never_cache
@login_required
def night_payouts(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Collect what a player was handed and has not won, or undo one payout.

    The console shows a finished night's payouts, and this page those of one that was reopened.
    """
    event = staff_event(request, event_id)
    if request.method == "POST":
        with refusals_flashed(request):
            _payout_step(request, event)
    if nights().filter(event=event, status=Night.Status.FINISHED).exists():
        return redirect("console", event_id)
    if request.method == "POST":
        return redirect("payouts", event_id)
    return render(request, "prizes/payouts.html", {"event": event, "venue": event.venue})


def _payout_step(request: HttpRequest, event: Event) -> None:
    payout = get_object_or_404(Payout, event=event, uid=posted_id(request, "payout"))
    match request.POST.get("step"):
        case "collect":
            payouts.collect(payout, seen=request.POST.get("seen", ""), by=user_of(request))
        case "undo":
            payouts.undo_payout(payout, by=user_of(request))
