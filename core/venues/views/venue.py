"""These pages show, open and manage venues."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.accounts.models import User, user_of
from core.outbox import runner
from core.outbox.jobs import KINDS, enqueue_listeners
from core.refusal import Refused
from core.ui.forms import bind_form, refusals_shown_on
from core.ui.previews import hold_back, what_was_done
from core.venues.access import staff_venue, venues_of
from core.venues.forms import VenueForm
from core.venues.models import Role, Venue
from core.venues.opening import check_may_open, open_venue
from core.venues.retrying import retry_failing_jobs
from core.venues.settings_changes import change_settings


def venue_page(request: HttpRequest, slug: str) -> HttpResponse:
    venue = get_object_or_404(Venue, slug=slug, is_quick=False)
    return render(request, "venues/venue.html", {"venue": venue})


@login_required
def manage(request: HttpRequest) -> HttpResponse:
    """List the venues where the user is staff."""
    user = user_of(request)
    venues = venues_of(user)
    context = {"venues": venues, "has_no_venue_to_manage": not (venues or user.can_open_venues)}
    return render(request, "venues/manage.html", context)


@login_required
def new_venue(request: HttpRequest) -> HttpResponse:
    check_may_open(user_of(request))
    form = bind_form(VenueForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            _check_is_new(form.instance, user_of(request))
            return redirect("manage_venue", _open_and_announce(request, form.instance).slug)
    return render(request, "venues/form.html", {"form": form})


def _check_is_new(venue: Venue, user: User) -> None:
    """Refuse a venue that she has opened already, as when the Back button sends it again."""
    if user.memberships.filter(
        role=Role.OWNER, venue__name=venue.name, venue__address=venue.address
    ).exists():
        reason = _("You have already opened this venue. Find it under Manage.")
        raise Refused("already_opened", reason, field="name")


@login_required
def manage_venue(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a venue's dashboard."""
    venue = staff_venue(request, slug)
    failures = Counter(runner.failing_jobs(venue.pk).values_list("name", "last_error"))
    failing = [(KINDS[name].label, error, n) for (name, error), n in failures.most_common(5)]
    return render(request, "venues/dashboard.html", {"venue": venue, "failing": failing})


@login_required
def edit_venue(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.OWNER)
    form = bind_form(VenueForm, request, instance=Venue.objects.get(pk=venue.pk))
    confirmation = None
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                effects = change_settings(venue, form.changes(), by=user_of(request))
                question, button = _("Save these settings?"), _("Yes, save them")
                confirmation = hold_back(request, question, effects, button)
            if not confirmation:
                messages.success(request, what_was_done(_("Saved."), effects))
                return redirect("manage_venue", slug)
    context = {"form": form, "venue": venue, "confirmation": confirmation}
    return render(request, "venues/form.html", context)


@login_required
@require_POST
def retry_jobs(request: HttpRequest, slug: str) -> HttpResponse:
    retry_failing_jobs(staff_venue(request, slug), by=user_of(request))
    messages.success(request, _("Trying again now. Whatever still fails will show here."))
    return redirect("manage_venue", slug)


@transaction.atomic
def _open_and_announce(request: HttpRequest, venue: Venue) -> Venue:
    """Open the venue, and pass on the answer to what a higher package asks in the form's slot."""
    venue = open_venue(venue, by=(user := user_of(request)))
    answer = {"publish": request.POST.get("publish", "")[:3], "by": str(user.pk)}
    enqueue_listeners("venue.opened", venue_id=venue.pk, venue=str(venue.pk), **answer)
    return venue
