"""Serve the form for what a venue's public page says about it."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.accounts.models import user_of
from core.pictures.forms import PictureField
from core.ui.forms import LineField, LinkField, TextField, bind_form, refusals_shown_on
from core.ui.stale_forms import StaleCheckMixin
from core.ui.text import one_line
from core.venues import models as venues
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from core.venues.settings_changes import change_settings

TEXTS = ("about", "phone", "website", "announcements")


class PublicPageForm(StaleCheckMixin, forms.Form):
    about = TextField(
        label=_("About you"),
        help_text=_("What a newcomer would want to know, such as the food, parking and crowd."),
        max_length=venues.ABOUT_LENGTH,
        required=False,
        rows=5,
    )
    phone = LineField(
        label=_("Phone"),
        help_text=_("This and your website are shown on each night’s page too."),
        max_length=venues.PHONE_LENGTH,
        validators=[venues.is_a_phone_number],
        required=False,
    )
    website = LinkField(label=_("Website"), max_length=venues.WEBSITE_LENGTH, required=False)
    announcements = TextField(
        label=_("Announcements for the big screen"),
        help_text=_("One on each line, such as a drink special. They take turns between rounds."),
        max_length=2 * venues.MOST_ANNOUNCEMENTS * venues.ANNOUNCEMENT_LENGTH,
        required=False,
    )
    new_cover = PictureField(label=_("Cover picture"), longest_side=venues.COVER_PIXELS)
    no_cover = forms.BooleanField(label=_("Remove the cover picture"), required=False)
    chosen_cover = forms.RegexField(
        r"^[0-9a-f]{32}\.(jpg|png)\Z", widget=forms.HiddenInput, required=False
    )

    def __init__(self, *, venue: Venue, **options: Any) -> None:
        super().__init__(initial={name: getattr(venue, name) for name in TEXTS}, **options)
        if not venue.cover:
            del self.fields["no_cover"]

    def clean_announcements(self) -> str:
        lines = list(filter(None, map(one_line, self.cleaned_data["announcements"].splitlines())))
        most = {"lines": venues.MOST_ANNOUNCEMENTS, "length": venues.ANNOUNCEMENT_LENGTH}
        if len(lines) > most["lines"] or any(len(each) > most["length"] for each in lines):
            reason = _("Write at most %(lines)s lines, each of at most %(length)s characters.")
            raise forms.ValidationError(reason, params=most)
        return "\n".join(lines)

    def clean(self) -> None:
        data = self.cleaned_data
        # A browser forgets a chosen file, so the stored one rides along until the form is saved.
        data["chosen_cover"] = data.get("new_cover") or data.get("chosen_cover", "")
        self.data = cast(Any, self.data).copy()
        cast(Any, self.data)["chosen_cover"] = data["chosen_cover"]

    def changes(self) -> dict[str, object]:
        """Return what she changed in the valid form, by the venue's fields."""
        data = self.cleaned_data
        changes = {name: data[name] for name in TEXTS if name in self.changed_data}
        if data["chosen_cover"] or data.get("no_cover"):
            changes["cover"] = data["chosen_cover"]
        return changes


@login_required
def edit_public_page(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    form = bind_form(PublicPageForm, request, venue=venue)
    if form.is_valid():
        with refusals_shown_on(form):
            change_settings(venue, form.changes(), by=user_of(request))
            messages.success(request, gettext("Saved. This is how your page looks now."))
            return redirect(venue)
    return render(request, "venues/public_page_form.html", {"form": form, "venue": venue})
