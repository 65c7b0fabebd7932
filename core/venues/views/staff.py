"""This page lets an owner manage her staff."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.forms import (
    EmailField,
    bind_form_for_button,
    posted_number,
    refusals_flashed,
    refusals_shown_on,
)
from core.venues.access import is_staff, staff_venue
from core.venues.models import Role, Venue
from core.venues.staffing import invite, set_role
from core.venues.unsubscribing import has_unsubscribed

WHAT_EACH_DOES = {
    Role.HOST: _("Host: works the door and runs nights"),
    Role.MANAGER: _("Manager: also plans nights, rules and seasons"),
    Role.OWNER: _("Owner: also changes the venue and its staff"),
}


class InviteForm(forms.Form):
    email = EmailField(label=_("Their email"))
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=list(WHAT_EACH_DOES.items()),
        coerce=Role,
        initial=Role.HOST,
        widget=forms.RadioSelect({"class": "choices"}),
    )


@login_required
def staff(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.OWNER)
    if "member" in request.POST:
        with refusals_flashed(request):
            _change_role_or_remove(request, venue)
        return _redirect_back(request, venue)
    form = bind_form_for_button("invite", InviteForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            email = form.cleaned_data["email"]
            invite(venue, email, form.cleaned_data["role"], by=user_of(request))
            if mail_is_set_up() and not has_unsubscribed(venue, email):
                done = _("%(email)s is on the staff, and gets an invitation by email.")
            else:
                done = _("%(email)s is on the staff. No mail went out, so tell them to sign in.")
            messages.success(request, done % {"email": email})
            return _redirect_back(request, venue)
    people = venue.staff.select_related("user").order_by("user__email")
    context = {"venue": venue, "form": form, "people": people, "roles": Role.choices}
    return render(request, "venues/staff.html", context)


def _change_role_or_remove(request: HttpRequest, venue: Venue) -> None:
    membership = venue.staff.filter(pk=posted_number(request, "member")).first()
    who = {"email": membership.user.email} if membership else {}
    if membership and "remove" in request.POST:
        set_role(membership, None)
        messages.success(request, _("%(email)s is no longer on the staff.") % who)
    elif membership and request.POST.get("role") in Role.values:
        set_role(membership, Role(request.POST["role"]))
        messages.success(request, _("The role of %(email)s is saved.") % who)


def _redirect_back(request: HttpRequest, venue: Venue) -> HttpResponse:
    """Redirect to the staff page, or to her venues if she has just given up being an owner."""
    still_owner = is_staff(request, venue, Role.OWNER)
    return redirect("venue_staff", venue.slug) if still_owner else redirect("manage")
