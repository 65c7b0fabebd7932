"""Serve the club's list of members and its rota, for those who manage it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.clubs.access import managed_club, managed_member
from bookings.clubs.effects import ClubSnapshot
from bookings.clubs.forms import AddMembersForm, MemberForm, RotaForm
from bookings.clubs.hostesses import (
    MOST_ON_THE_ROTA,
    club_night_of,
    fill_rota,
    rota_nights,
    set_hostess,
)
from bookings.clubs.membership import (
    add_members,
    change_details,
    details_of,
    mail_her_link,
    put_before,
    renew_link,
)
from bookings.clubs.models import Kind, Member
from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.confirming import Confirmation
from core.ui.dates import short_weekday
from core.ui.forms import (
    bind_form,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.previews import hold_back, was_pressed, what_was_done
from core.venues.unsubscribing import has_unsubscribed


@never_cache
@login_required
def members(request: HttpRequest, slug: str) -> HttpResponse:
    """List the club's members, and add pasted ones."""
    venue = managed_club(request, slug)
    form = bind_form_for_button("add", AddMembersForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            count = len(
                add_members(venue, data["people"].entries, data["kind"], by=user_of(request))
            )
            done = ngettext("%(count)s member is added.", "%(count)s members are added.", count)
            messages.success(
                request, done % {"count": count} if count else _("They are all members.")
            )
            return redirect("club_members", slug)
    everyone = list(venue.members.select_related("player"))
    context = {
        "venue": venue,
        "form": form,
        **{
            kind.value: _with_those_above([each for each in everyone if each.kind == kind])
            for kind in Kind
        },
    }
    return render(request, "clubs/members.html", context)


@never_cache
@login_required
def member(request: HttpRequest, member_id: UUID) -> HttpResponse:
    """Edit one member, move her up her list, or send or replace her link."""
    member = managed_member(request, member_id)
    venue, email = member.venue, member.player.email
    gets_mail = bool(email) and mail_is_set_up() and not has_unsubscribed(venue, email)
    if "before" in request.POST:
        with refusals_flashed(request):
            other = get_object_or_404(venue.members, pk=posted_id(request, "before"))
            put_before(member, other, by=user_of(request))
        return redirect("club_members", venue.slug)
    if "renew" in request.POST:
        return _renew(request, member)
    if "mail" in request.POST and gets_mail:
        mail_her_link(member, by=user_of(request))
        messages.success(request, _("Her link is on its way."))
        return redirect("club_member", member.pk)
    form = bind_form_for_button("save", MemberForm, request, initial=details_of(member))
    confirmation = None
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                snapshot = ClubSnapshot(venue, member)
                saved = change_details(member, form.changes(), by=user_of(request))
                effects, question = snapshot.effects(), _("Save these changes?")
                confirmation = hold_back(request, question, effects, _("Yes, save them"))
            if not confirmation:
                done = _("%(name)s is saved.") % {"name": saved.name}
                messages.success(request, what_was_done(done, effects))
                return redirect("club_members", venue.slug)
    context = {
        "venue": venue,
        "member": member,
        "form": form,
        "gets_mail": gets_mail,
        "confirmation": confirmation,
    }
    return render(request, "clubs/member.html", context)


def _renew(request: HttpRequest, member: Member) -> HttpResponse:
    """Replace the link that the page showed, once she has agreed."""
    confirmation = Confirmation(
        _("Give %(name)s a new link?") % {"name": member.name},
        [_("Her link and her calendar feed stop working, and this cannot be undone.")],
        _("Yes, replace it"),
    )
    if request.POST["renew"] not in ("", member.link_mark):
        messages.info(request, _("That link has been replaced already. Her new one is below."))
    elif not confirmation.is_given(request):
        return confirmation.page(request, request.path, venue=member.venue)
    else:
        renew_link(member, by=user_of(request))
        messages.success(request, _("Her old link no longer works. Give her the new one."))
    return redirect("club_member", member.pk)


@never_cache
@login_required
def rota(request: HttpRequest, slug: str) -> HttpResponse:
    """Show and change who hosts each coming night."""
    venue = managed_club(request, slug)
    events = list(rota_nights(venue)[:MOST_ON_THE_ROTA])
    form = bind_form(RotaForm, request, events=events, members=list(venue.members.current()))
    confirmation, filling = None, was_pressed(request, "fill")
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                snapshot = ClubSnapshot(venue)
                for event, hostess in form.changes():
                    set_hostess(event, hostess, by=user_of(request))
                if filling:
                    fill_rota(venue, events, by=user_of(request))
                effects = snapshot.effects()
                confirmation = hold_back(
                    request, _("Save the schedule?"), effects, _("Yes, save it")
                )
            if not confirmation:
                messages.success(request, what_was_done(_("The schedule is saved."), effects))
                return redirect("club_rota", slug)
    hostesses = [(event, club_night_of(event).hostess) for event in events]
    hosted = [
        f"{short_weekday(event.starts_at, event.venue)}: {her.name}"
        for event, her in hostesses
        if her
    ]
    context = {
        "venue": venue,
        "form": form,
        "confirmation": confirmation,
        "previews_filling": filling and confirmation is not None,
        "has_gaps": len(hosted) < len(events),
        "text": "\n".join(hosted),
    }
    return render(request, "clubs/rota.html", context)


def _with_those_above(members: list[Member]) -> list[tuple[Member, Member | None]]:
    """Pair each member with the one above her in the list, or with None."""
    return list(zip(members, [None, *members], strict=False))
