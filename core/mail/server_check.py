"""Test a mail server. The owner waits for the answer, so this does not run as a job."""

import smtplib
import socket
import ssl
from email.utils import formataddr

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from core.mail.composing import compose
from core.mail.delivery import connection_to
from core.mail.models import MailServer
from core.refusal import Refused


def send_test(to: str, server: MailServer | None) -> None:
    """Send a test mail through `server`, or with None through the one that `EMAIL_URL` names."""
    mail = compose(to, _("A test from Head Table"), "mail/test", {})
    try:
        if server:
            mail.from_email = formataddr(("Head Table", server.sender))
            mail.connection = connection_to(server)
        mail.send()
    except (OSError, UnicodeError, ImproperlyConfigured) as error:
        field, reason = _diagnosis(error)
        said = str(error)[:200]
        raise Refused("mail_failed", f"{reason} ({said})", field=field) from error


def _diagnosis(error: Exception) -> tuple[str | None, str]:
    """Return the form field that is probably at fault, and what to tell the owner."""
    match error:
        case smtplib.SMTPAuthenticationError() | ImproperlyConfigured():
            return "password", _(
                "The server did not accept this name and password. Many need an “app password”."
            )
        case smtplib.SMTPSenderRefused():
            return "sender", _("The server will not send from this address, or wants a password.")
        case smtplib.SMTPRecipientsRefused():
            return "to", _("The server will not send to this address.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return "security", _("The server does not talk this way on this port.")
        case smtplib.SMTPException():
            return None, _("The server refused the mail.")
        case UnicodeEncodeError():
            return "password", _("A name or password for mail cannot have accented letters.")
        case socket.gaierror() | UnicodeError():
            return "host", _("No server has this name. Check it, and that this computer is online.")
    return "port", _("Nothing answered at this server and port.")
