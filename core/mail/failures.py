"""Say what a failure to send mail means: in plain words, and whether trying again can help."""

import re
import smtplib
import socket
import ssl

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

FAILURE = gettext_lazy("Mail could not be sent.")  # A job's error begins with this.
SENDING_ERRORS = (OSError, UnicodeError, ImproperlyConfigured)
WANTS_A_PASSWORD = (530, 534, 535, 538)
# A refusal at the address can be about the site instead: 5.7.x is the code for a server's policy.
NOT_ABOUT_THE_ADDRESS = re.compile(r"^5\.7\.|relay|authenticat|sender|quota|limit", re.IGNORECASE)


def is_permanent(error: Exception) -> bool:
    """Return whether the server refused a mail for good. A password can be put right."""
    code = _reply(error)[0]
    is_for_signing_in = isinstance(error, smtplib.SMTPAuthenticationError)
    return 500 <= code < 600 and code not in WANTS_A_PASSWORD and not is_for_signing_in


def is_a_bad_address(error: Exception) -> bool:
    is_at_the_address = isinstance(error, smtplib.SMTPRecipientsRefused) and is_permanent(error)
    return is_at_the_address and not NOT_ABOUT_THE_ADDRESS.search(_reply(error)[1])


def in_words(error: Exception) -> str:
    """Return what went wrong, with the server's own answer if it gave one."""
    reason, (code, text) = diagnosis(error)[1], _reply(error)
    said = _("It said: “%(answer)s”") % {"answer": f"{code} {text}"[:150]}
    return f"{reason} {said}" if code > 0 else reason


def diagnosis(error: Exception) -> tuple[str | None, str]:
    """Return the setting that is probably at fault, and what to tell the owner."""
    match error:
        case ImproperlyConfigured():
            return "password", str(error)
        case smtplib.SMTPAuthenticationError():
            return "password", _(
                "The server did not accept this name and password. Many need an “app password”."
            )
        case smtplib.SMTPSenderRefused():
            return "sender", _("The server will not send from this address, or wants a password.")
        case smtplib.SMTPRecipientsRefused():
            return "to", _("The server will not send to this address.")
        case ssl.SSLCertVerificationError():
            return "host", _(
                "The server’s certificate is not trusted, has run out, or is for another name. "
                "Use the server name that your mail provider gives."
            )
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return "security", _("The server does not talk this way on this port.")
        case smtplib.SMTPException():
            return None, _("The server refused the mail.")
        case UnicodeEncodeError():
            return "password", _("A name or password for mail cannot have accented letters.")
        case socket.gaierror() | UnicodeError():
            return "host", _("No server has this name. Check it, and that this computer is online.")
    return "port", _("Nothing answered at this server and port.")


def _reply(error: Exception) -> tuple[int, str]:
    """Return the code and the text of the server's answer, or 0 and "" if it gave none."""
    code: int = 0
    text: str | bytes = ""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, text = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return code, " ".join(words.split())
