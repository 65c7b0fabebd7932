"""This job mails sign-in codes."""

from django.utils.translation import gettext, gettext_lazy

from core.accounts.signin import MAIL_CODE
from core.mail.composing import compose
from core.outbox.jobs import job


@job(MAIL_CODE, gettext_lazy("Sending a sign-in code"), urgent=True, calls_out=True)
def mail_code(email: str, code: str) -> None:
    subject = gettext("Your Head Table code is %(code)s") % {"code": code}
    mail = compose(email, subject, "accounts/mail/code", {"code": code})
    # Codes have their own limit, so a flood of other mail locks nobody out.
    mail.is_limited = False
    mail.send()
