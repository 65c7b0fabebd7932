"""These pages show a pass as a QR code, and sign in the phone that scans it."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.accounts.models import User, user_of
from core.accounts.sessions import note_sign_in
from core.accounts.sign_in_links import issue_pass, use_up_pass, valid_pass
from core.ui.links import reaches_phones, shareable


def show_pass(request: HttpRequest, user: User, leads_to: str, **context: object) -> HttpResponse:
    """Issue a pass for the user, and show it as a QR code."""
    link = shareable(request, issue_pass(user, leads_to))
    page = {"link": link, "back": leads_to, "reaches_phones": reaches_phones(link), **context}
    return render(request, "accounts/show_pass.html", page)


@never_cache
@login_required
@require_POST
def sign_in_my_phone(request: HttpRequest) -> HttpResponse:
    return show_pass(request, user_of(request), reverse("signed_in"))


@never_cache
def use_pass(request: HttpRequest, key: str) -> HttpResponse:
    """Ask the phone to confirm, and then sign it in with the pass."""
    pass_ = valid_pass(key)
    if pass_ and request.method != "POST":
        return render(request, "accounts/use_pass.html", {"who": pass_.user.label, "pass": pass_})
    if pass_ and use_up_pass(pass_):
        login(request, pass_.user)
        note_sign_in(request, by_a_pass=pass_.is_for_a_phone)
        return redirect(pass_.leads_to)
    if request.user.is_authenticated:
        return redirect("signed_in")
    return render(request, "accounts/pass_used.html", status=410)
