from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from core.accounts.models import user_of
from core.ui.forms import refusals_flashed
from core.ui.text import one_line
from core.venues.access import find
from core.venues.models import Role
from games.prizes.awarding import reopen, settle
from games.prizes.models import Award


@login_required
@require_POST
def settle_award(request: HttpRequest, award_id: UUID) -> HttpResponse:
    award = find(request, Award.objects.all(), Role.HOST, pk=award_id)
    with refusals_flashed(request):
        if "undo" in request.POST:
            reopen(award, by=user_of(request))
        else:
            settle(award, one_line(request.POST.get("winner", "")) or None, by=user_of(request))
    return redirect("console", award.night_id)
