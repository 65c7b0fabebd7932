"""Serve the page that invites a pasted list of people to an event that nobody else may see."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.inviting import invite, withdraw_invitation
from bookings.events.models import Invitation
from bookings.reservations.models import ACTIVE, Booking
from bookings.rosters.forms import InviteForm
from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_number, refusals_flashed, refusals_shown_on
from core.venues.models import Role


@never_cache
@login_required
def invitations(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    form = bind_form_for_button("invite", InviteForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            people = [(each.name, each.email) for each in form.cleaned_data["people"].entries]
            if count := len(invite(event, people, by=user_of(request))):
                done = ngettext(
                    "%(count)s invitation is made.", "%(count)s invitations are made.", count
                )
                messages.success(request, done % {"count": count})
            return redirect("invitations", event.pk)
    if "withdraw" in request.POST:
        with refusals_flashed(request):
            if found := event.invitations.filter(pk=posted_number(request, "withdraw")).first():
                if not (confirmation := _ask_about_withdrawing(found)).is_given(request):
                    return confirmation.page(request, request.path, venue=event.venue)
                withdraw_invitation(found, by=user_of(request))
            messages.success(request, _("That link no longer works."))
        return redirect("invitations", event.pk)
    booked = Exists(Booking.objects.filter(invitation=OuterRef("pk"), status__in=ACTIVE))
    invited = event.invitations.annotate(booked=booked).order_by("-pk")
    unsubscribed = event.venue.unsubscribed.values_list("email", flat=True)
    sends_mail = mail_is_set_up()
    mailed = {each.email for each in invited} - {"", *unsubscribed} if sends_mail else set()
    context = {
        "event": event,
        "venue": event.venue,
        "form": form,
        "invitations": invited,
        "mail_is_set_up": sends_mail,
        "mailed_addresses": mailed,
    }
    return render(request, "rosters/invitations.html", context)


def _ask_about_withdrawing(invitation: Invitation) -> Confirmation:
    return Confirmation(
        _("Withdraw the invitation for %(name)s?") % {"name": invitation.name or invitation.email},
        [_("Her link stops working for good. If you invite her again, she gets a new one.")],
        _("Withdraw it"),
    )
