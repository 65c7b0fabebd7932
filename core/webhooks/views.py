"""This page lets an owner add, test and remove webhooks."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.crypto import decrypt
from core.ui.confirming import Confirmation
from core.ui.forms import (
    LinkField,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.venues.access import staff_venue
from core.venues.models import Role
from core.webhooks.endpoints import add_endpoint, remove_endpoint, resume, send_test
from core.webhooks.models import URL_LENGTH, Delivery, Endpoint

DELIVERIES_SHOWN = 100


class EndpointForm(forms.Form):
    url = LinkField(label=_("The address to call"), max_length=URL_LENGTH)


@never_cache
@login_required
def webhooks(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.OWNER)
    form = bind_form_for_button("add", EndpointForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            add_endpoint(venue, form.cleaned_data["url"], by=user_of(request))
            return redirect("webhooks", slug)
    if "endpoint" in request.POST:
        with refusals_flashed(request):
            chosen = venue.endpoints.filter(pk=posted_id(request, "endpoint")).first()
            if chosen and "remove" in request.POST:
                if not (question := _question_before_removing(chosen)).is_given(request):
                    return question.page(request, request.path, venue=venue)
                remove_endpoint(chosen, by=user_of(request))
                messages.success(request, _("That webhook is no longer called."))
            elif chosen and "resume" in request.POST:
                resume(chosen, by=user_of(request))
                messages.success(request, _("That webhook is called again."))
            elif chosen:
                send_test(chosen, by=user_of(request))
                messages.success(request, _("A test is on its way. Reload to see its answer."))
        return redirect("webhooks", slug)
    context = {
        "venue": venue,
        "form": form,
        "endpoints": [
            (each, decrypt(each.sealed_secret)) for each in venue.endpoints.order_by("url")
        ],
        "deliveries": Delivery.objects.filter(endpoint__venue=venue)
        .select_related("endpoint")
        .order_by("-at")[:DELIVERIES_SHOWN],
    }
    return render(request, "webhooks/webhooks.html", context)


def _question_before_removing(endpoint: Endpoint) -> Confirmation:
    effect = gettext(
        "%(url)s is no longer called, and its list of calls is deleted. If you add it again, it "
        "gets a new signing secret."
    )
    question, button = gettext("Remove this webhook?"), gettext("Yes, remove it")
    return Confirmation(question, [effect % {"url": endpoint.url}], button)
