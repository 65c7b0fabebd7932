"""These forms set up and test the mail server."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.crypto import encrypt
from core.mail.models import MailServer, Security
from core.ui.forms import EmailField, LineField
from core.ui.stale_forms import StaleCheckMixin


class TestMailForm(forms.Form):
    to = EmailField(label=_("Send the test to"))


class MailServerForm(StaleCheckMixin, TestMailForm):
    host = forms.RegexField(
        r"^[\w.:-]+\Z",
        label=_("Mail server"),
        help_text=_("Your mail provider calls it the SMTP or outgoing server."),
        error_messages={"invalid": _("Enter only the server’s name, such as smtp.example.com.")},
        max_length=253,
        strip=True,
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, initial=587)
    security = forms.ChoiceField(label=_("Encryption"), choices=Security)
    username = LineField(label=_("User name"), max_length=254, required=False)
    password = forms.CharField(
        label=_("Password"),
        help_text=_("It is stored encrypted, and never shown again."),
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    sender = EmailField(label=_("Send from this address"))
    field_order = ["host", "port", "security", "username", "password", "sender", "to"]

    def server(self, before: MailServer | None) -> MailServer:
        """Return the server that the form describes, without saving it.

        An empty password keeps the saved one, but never hands it to another server.
        """
        data: dict[str, Any] = self.cleaned_data
        server = MailServer(**{name: data[name] for name in data.keys() - {"password", "to"}})
        if data["password"]:
            server.sealed_password = encrypt(data["password"])
        elif before and (before.host, before.username) == (server.host, server.username):
            server.sealed_password = before.sealed_password
        return server
