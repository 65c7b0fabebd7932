"""This page lets the site's owner set up mail."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from core.accounts.models import user_of
from core.accounts.sessions import check_is_no_pass
from core.mail.forms import MailServerForm, TestMailForm
from core.mail.models import MailServer
from core.mail.server_check import send_test
from core.outbox.runner import retry_all
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, refusals_shown_on


@login_required
@sensitive_post_parameters("password")
def mail_settings(request: HttpRequest) -> HttpResponse:
    user, before = user_of(request), MailServer.objects.first()
    if not user.is_site_owner:
        raise PermissionDenied(_("Only the site's owner can set up mail."))
    check_is_no_pass(request)  # Whoever chooses the mail server can read the owner's codes.
    if "stop" in request.POST:
        if before and not (question := _question_before_stopping()).is_given(request):
            return question.page(request, request.path)
        MailServer.objects.all().delete()
        messages.success(request, _("This site no longer sends mail."))
        return redirect("mail_settings")
    initial = {"to": user.email, "sender": user.email, **(model_to_dict(before) if before else {})}
    form = bind_form(
        TestMailForm if settings.EMAIL_URL else MailServerForm, request, initial=initial
    )
    if form.is_valid():
        with refusals_shown_on(form):
            server = form.server(before) if isinstance(form, MailServerForm) else None
            send_test(form.cleaned_data["to"], server)
            if server:
                server.save(force_update=before is not None)
            retry_all()
            done = _("The mail server took a test for %(to)s. Look for it, in spam too.")
            messages.success(request, done % form.cleaned_data)
            return redirect("mail_settings")
    context = {"form": form, "server": before, "fixed": bool(settings.EMAIL_URL)}
    return render(request, "accounts/mail_settings.html", context)


def _question_before_stopping() -> Confirmation:
    effects = [
        _("No venue on this site can then mail tickets, reminders or sign-in codes."),
        _("The mail server’s settings and password are deleted."),
    ]
    return Confirmation(_("Stop sending mail?"), effects, _("Yes, stop sending mail"))
