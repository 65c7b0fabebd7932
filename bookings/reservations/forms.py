import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bookings.reservations.booking import MAX_GUESTS, Party
from core.players.models import NAME_LENGTH
from core.ui.forms import EmailField, LineField
from core.ui.links import new_key
from core.ui.text import one_line

# People also list guests with commas, but "Sam Ortiz, Jr." is one guest.
BETWEEN_GUESTS = re.compile(r"[\r\n;]|,(?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


class BookingForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        error_messages={"required": _("Enter your name, so that we can find you at the door.")},
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words"}),
    )
    email = EmailField(label=_("Your email"))
    guests = forms.CharField(
        label=_("Their names"),
        help_text=_("One on each line. Each gets a seat and a ticket."),
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "words"}),
    )
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_key, required=False)

    def clean_guests(self) -> tuple[str, ...]:
        names = map(one_line, BETWEEN_GUESTS.split(self.cleaned_data["guests"]))
        guests = tuple(filter(None, names))
        if len(guests) > MAX_GUESTS:
            reason = _("One booking can bring at most %(most)s guests.")
            raise forms.ValidationError(reason, params={"most": MAX_GUESTS})
        if any(len(guest) > NAME_LENGTH for guest in guests):
            reason = _("A name can have at most %(most)s characters. Put each on its own line.")
            raise forms.ValidationError(reason, params={"most": NAME_LENGTH})
        return guests

    @property
    def party(self) -> Party:
        data: dict[str, Any] = self.cleaned_data
        return Party(data["name"], data["email"], data["guests"])

    @property
    def request_id(self) -> str:
        """A double click is the same request. Going back to book for someone else is a new one."""
        nonce = self.cleaned_data.get("nonce")
        return f"{nonce}/{self.party.digest}" if nonce else ""
