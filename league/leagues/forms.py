"""These forms name a league, and add its venues and admins."""

import re

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusal import Invalid
from core.ui.forms import EmailField, LineField
from core.ui.stale_forms import StaleCheckMixin
from core.venues.models import Venue
from league.leagues.models import NAME_LENGTH


def find_venue(text: str) -> Venue:
    """Find a venue by the address of its page, its slug, or a name that only it has."""
    slug = found[1] if (found := re.search(r"/v/([\w-]+)", text)) else text
    meanings = ({"slug": slug}, {"name__iexact": text}, {"slug": slugify(text)})
    known = Venue.objects.filter(is_quick=False)
    venues = next(filter(None, (list(known.filter(**each)[:2]) for each in meanings)), [])
    if len(venues) != 1:
        raise Invalid(
            "venue", gettext("No one venue has this name. Paste the address of its page.")
        )
    return venues[0]


class NameForm(forms.Form):
    name = LineField(label=_("Name of the league"), max_length=NAME_LENGTH)


class RenameForm(StaleCheckMixin, NameForm):
    pass


class VenueForm(forms.Form):
    venue = LineField(
        label=_("Invite a venue"),
        help_text=_("Its name, or the address of its page. One of its managers must agree."),
        max_length=300,
    )


class AdminForm(forms.Form):
    email = EmailField(label=_("Add an admin, by email"))
