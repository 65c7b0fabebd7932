from django.utils.translation import gettext, gettext_lazy

from core.mail.composing import compose
from core.outbox.jobs import job


@job("accounts.mail_code", gettext_lazy("Sending a sign-in code"), urgent=True)
def mail_code(email: str, code: str) -> None:
    subject = gettext("Your Head Table code is %(code)s") % {"code": code}
    compose(email, subject, "accounts/mail/code", {"code": code}).send()
