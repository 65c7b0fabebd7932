"""Test a mail server. The owner waits for the answer, so this does not run as a job."""

from email.utils import formataddr

from django.utils.translation import gettext as _

from core.mail.composing import compose
from core.mail.delivery import connection_to
from core.mail.failures import SENDING_ERRORS, diagnosis, in_words
from core.mail.models import MailServer
from core.refusal import Refused


def send_test(to: str, server: MailServer | None) -> None:
    """Send a test mail through `server`, or with None through the one that `EMAIL_URL` names."""
    mail = compose(to, _("A test from Head Table"), "mail/test", {})
    try:
        if server:
            mail.from_email = formataddr(("Head Table", server.sender))
            mail.connection = connection_to(server)
        mail.hand_to_the_server()
    except SENDING_ERRORS as error:
        raise Refused("mail_failed", in_words(error), field=diagnosis(error)[0]) from error
