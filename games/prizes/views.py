"""Handles the buttons with which the host decides an award."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from core.accounts.models import user_of
from core.ui.forms import posted_number, refusals_flashed
from core.ui.text import one_line
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role
from games.prizes import host_decisions
from games.prizes.models import Award


@login_required
@require_POST
def decide_award(request: HttpRequest, award_id: UUID) -> HttpResponse:
    """Carry out the host's decision about an award, and go back to the console."""
    award, host = (
        get_for_staff_or_404(request, Award.objects.all(), Role.HOST, pk=award_id),
        user_of(request),
    )
    winner, reason = (one_line(request.POST.get(name, "")) for name in ("winner", "reason"))
    with refusals_flashed(request):
        match step := request.POST.get("step"):
            case "roll_off":
                host_decisions.roll_off(award, by=host)
            case "choose":
                host_decisions.choose(award, winner, by=host)
            case "split":
                host_decisions.split(award, by=host)
            case "overrule":
                host_decisions.overrule(award, winner, reason, by=host)
            case "reopen":
                host_decisions.reopen(award, by=host)
            case "let_stand":
                host_decisions.let_stand(award, by=host)
            case "handed_over" | "not_handed_over":
                host_decisions.hand_over(
                    award, posted_number(request, "share"), step == "handed_over"
                )
    return redirect("console", award.night_id)
