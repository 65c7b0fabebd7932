"""This page lets the site's owner admit the phones on her wifi, and shut them out again."""

import time

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from config.server import addresses
from config.server.phones import SECONDS_BETWEEN_LOOKS, admit, admitted_address
from core.accounts.models import user_of
from core.ui.links import reaches_phones, site_url

LOOKS_FOR_THE_CHANGE = 20


@never_cache
@login_required
def phones(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_site_owner:
        raise PermissionDenied(_("Only the site's owner can let phones in."))
    choices = addresses.lan_addresses() if settings.PORT_FOR_PHONES else []
    if request.method == "POST":
        if "stop" in request.POST and settings.PORT_FOR_PHONES:
            _change_to("")
        elif (address := request.POST.get("address", "")) not in choices:
            messages.error(request, _("This computer is not on that network now."))
        elif not _change_to(address):
            admit("")
            messages.error(request, _("Another program is using this port on that network."))
        return redirect("admit_phones")
    link, is_open = f"{site_url()}/", reaches_phones(site_url())
    context = {
        "link": link if is_open else "",
        "can_choose": bool(settings.PORT_FOR_PHONES),
        "choices": [each for each in choices if not (is_open and each == admitted_address())],
    }
    return render(request, "operator/phones.html", context)


def _change_to(address: str) -> bool:
    """Admit phones at this address, or at none, and return whether the server soon followed."""
    admit(address)
    wanted = addresses.origin(address, settings.PORT_FOR_PHONES)
    for _look in range(LOOKS_FOR_THE_CHANGE):
        if site_url() == wanted if address else not reaches_phones(site_url()):
            return True
        time.sleep(SECONDS_BETWEEN_LOOKS / 5)
    return False
