"""Writing and sending one mail. Only jobs call this: it waits for the mail server."""

from collections.abc import Mapping
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from core.ui.text import one_line


def compose(
    to: str, subject: str, template: str, context: Mapping[str, object], sender: str = "Head Table"
) -> EmailMultiAlternatives:
    """`template` names a pair of files, `.txt` and `.html`."""
    context = {**context, "subject": subject}
    mail = EmailMultiAlternatives(
        subject=one_line(subject),
        body=render_to_string(f"{template}.txt", context).strip() + "\n",
        from_email=formataddr((one_line(sender), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])),
        to=[to],
    )
    mail.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return mail
