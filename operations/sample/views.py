"""This view lets the site's owner remove the sample."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.venues.access import get_for_staff_or_404
from core.venues.models import Role, Venue


@login_required
@require_POST
def remove_sample(request: HttpRequest) -> HttpResponse:
    if Venue.objects.filter(is_sample=True).exists():
        get_for_staff_or_404(request, Venue.objects.all(), Role.OWNER, is_sample=True).delete()
    messages.success(request, _("The sample venue has been removed."))
    return redirect("manage")
