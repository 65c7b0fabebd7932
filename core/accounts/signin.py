"""Sign people in with an emailed code, using django-allauth. There is no separate sign-up."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import ConfirmLoginCodeForm, RequestLoginCodeForm
from allauth.account.models import EmailAddress
from django import forms
from django.utils.translation import gettext_lazy as _

from core.accounts.models import User
from core.limits.rates import CODES_TO_AN_ADDRESS
from core.outbox.jobs import enqueue
from core.outbox.models import Job
from core.refusal import Refused
from core.ui.forms import EmailField

MAIL_CODE = "accounts.mail_code"


def proved_addresses(user: User) -> list[str]:
    """Return the addresses that the user has proved with a code.

    An address that nobody has proved gives access to nothing.
    """
    proved = EmailAddress.objects.filter(user=user, verified=True)
    return list(proved.values_list("email", flat=True))


class AskForCodeForm(RequestLoginCodeForm):  # type: ignore[misc]
    """This form asks for an address, and creates its account if there is none."""

    email = EmailField(label=_("Your email"))

    def clean_email(self) -> str:
        email: str = super().clean_email()  # Raises once the rate limit is reached.
        try:
            CODES_TO_AN_ADDRESS.spend(email)
        except Refused as refusal:
            raise forms.ValidationError(refusal.reason) from refusal
        user = User.objects.for_email(email)
        EmailAddress.objects.get_or_create(user=user, email=user.email)
        self._user = user if user.is_active and not user.is_stand_in else None
        return email


class EnterCodeForm(ConfirmLoginCodeForm):  # type: ignore[misc]
    code = forms.CharField(
        label=_("Six-digit code"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    """This adapter gives allauth our wording, our mail queue and our second step."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "incorrect_code": _("That is not the code. Check the newest email and try again."),
        "too_many_login_attempts": _(
            "Too many tries. Wait a few minutes, then ask for a new code."
        ),
    }

    def get_login_stages(self) -> list[str]:
        return [*super().get_login_stages(), "core.accounts.views.two_factor.SecondStep"]

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if template_prefix == "account/email/login_code":
            # Only the newest code works, so an earlier one that is still waiting is dropped.
            Job.objects.filter(name=MAIL_CODE, arguments__email=email).exclude(
                last_error=""
            ).delete()
            enqueue(MAIL_CODE, email=email, code=context["code"])

    def add_message(self, request: Any, level: int, *args: Any, **kwargs: Any) -> None:
        """Show allauth's errors, and drop its other notices, which repeat what our pages say."""
        if "message" in kwargs:
            super().add_message(request, level, *args, **kwargs)
