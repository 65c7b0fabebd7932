"""This page lets an owner manage her staff."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.confirming import Confirmation
from core.ui.forms import (
    EmailField,
    bind_form_for_button,
    posted_number,
    refusals_flashed,
    refusals_shown_on,
)
from core.venues.access import is_staff, staff_venue
from core.venues.models import Membership, Role, Venue
from core.venues.staffing import add_to_staff, check_an_owner_stays, set_role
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
            if question := _change_role_or_remove(request, venue):
                return question.page(request, request.path, venue=venue)
        return _redirect_back(request, venue)
    form = bind_form_for_button("invite", InviteForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            email = form.cleaned_data["email"]
            add_to_staff(venue, email, form.cleaned_data["role"], by=user_of(request))
            if mail_is_set_up() and not has_unsubscribed(venue, email):
                done = _("%(email)s is on the staff, and gets an invitation by email.")
            else:
                done = _("%(email)s is on the staff. No mail went out, so tell them to sign in.")
            messages.success(request, done % {"email": email})
            return _redirect_back(request, venue)
    people = venue.staff.select_related("user").order_by("user__email")
    context = {"venue": venue, "form": form, "people": people, "roles": Role.choices}
    return render(request, "venues/staff.html", context)


def _change_role_or_remove(request: HttpRequest, venue: Venue) -> Confirmation | None:
    """Carry out the button beside one of the staff, or return the question to ask first."""
    membership = venue.staff.filter(pk=posted_number(request, "member")).first()
    if membership is None:
        messages.info(request, _("That person is no longer on the staff."))
        return None
    seen, chosen = request.POST.get("seen", ""), request.POST.get("role", "")
    if "remove" in request.POST:
        role, done = None, _("%(email)s is no longer on the staff.")
    elif chosen in Role.values and chosen != seen:
        role, done = Role(chosen), _("The role of %(email)s is saved.")
    else:
        messages.info(request, _("You chose no other role, so nothing has changed."))
        return None
    check_an_owner_stays(membership, role)
    question = _question_before(membership, role, is_herself=membership.user == request.user)
    if question and not question.is_given(request):
        return question
    set_role(membership, role, by=user_of(request), seen=seen)
    messages.success(request, done % {"email": membership.user.email})
    return None


def _question_before(
    membership: Membership, role: Role | None, *, is_herself: bool
) -> Confirmation | None:
    """Return what to ask before someone is removed, or gives up being an owner."""
    words = {"email": membership.user.email, "venue": membership.venue.name}
    only_another = gettext("Only another owner can undo this.")
    if role is None:
        effect = gettext(
            "%(email)s can no longer manage %(venue)s or run its nights, even with an API token. "
            "What they did stays on record."
        )
        return Confirmation(
            gettext("Take %(email)s off the staff?") % words,
            [effect % words, *([only_another] if is_herself else [])],
            gettext("Yes, remove them"),
        )
    if is_herself and role != Role.OWNER:
        effect = gettext("You can then no longer change the venue or its staff.")
        question = gettext("Stop being an owner of %(venue)s?") % words
        return Confirmation(question, [effect, only_another], gettext("Yes, change my role"))
    return None


def _redirect_back(request: HttpRequest, venue: Venue) -> HttpResponse:
    """Redirect to the staff page, or to her venues if she has just given up being an owner."""
    still_owner = is_staff(request, venue, Role.OWNER)
    return redirect("venue_staff", venue.slug) if still_owner else redirect("manage")
