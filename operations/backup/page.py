"""These views list the site's backups for its owner, make one, and download one."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.accounts.sessions import is_signed_in_fully
from operations.backup import daily


@never_cache
@login_required
def backups(request: HttpRequest) -> HttpResponse:
    _check_is_the_owner(request)
    if request.method == "POST":
        if not settings.DATABASE_URL:
            daily.back_up_now()
            messages.success(request, _("Today’s backup is made."))
        return redirect("backups")
    context = {
        "backups": daily.stored_backups(),
        "folder": daily.folder(),
        "kept": daily.KEPT,
        "is_embedded": not settings.DATABASE_URL,
        "may_download": is_signed_in_fully(request),
    }
    return render(request, "operator/backups.html", context)


@never_cache
@login_required
def download(request: HttpRequest, name: str) -> FileResponse:
    """Send a backup. It holds every secret, so a phone's pass is not enough."""
    _check_is_the_owner(request)
    if not is_signed_in_fully(request):
        raise PermissionDenied(_("To download a backup, sign out and sign in with your email."))
    for each in daily.stored_backups():
        if each.path.stem == name:
            return FileResponse(each.path.open("rb"), as_attachment=True)
    raise Http404


def _check_is_the_owner(request: HttpRequest) -> None:
    if not user_of(request).is_site_owner:
        raise PermissionDenied(_("Only the site's owner can see its backups."))
