"""This view lets the site's owner remove the sample."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.ui.confirming import Confirmation
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role, Venue


@login_required
@require_POST
def remove_sample(request: HttpRequest) -> HttpResponse:
    if Venue.objects.filter(is_sample=True).exists():
        sample = get_for_staff_or_404(request, Venue.objects.all(), Role.OWNER, is_sample=True)
        effect = _("Its nights and players are deleted for good, with all that you did there.")
        question = Confirmation(_("Remove the sample venue?"), [effect], _("Yes, remove it"))
        has_her_work = sample.deeds.filter(by=request.user.pk).exists()
        if has_her_work and not question.is_given(request):
            return question.page(request, reverse("manage"))
        sample.delete()
    messages.success(request, _("The sample venue has been removed."))
    return redirect("manage")
