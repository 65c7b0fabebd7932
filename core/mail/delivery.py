"""Send mail to the owner's server, or else to a folder, when there is no `EMAIL_URL`."""

from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.compiled import compiled
from core.crypto import decrypt
from core.mail import file_backend
from core.mail.models import MailServer, Security


@compiled
def _servers() -> QuerySet[MailServer]:
    return MailServer.objects.all()


def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_URL or _servers())


def sender_address() -> str:
    server = None if settings.EMAIL_URL else _servers.first()
    return server.sender if server else str(settings.DEFAULT_FROM_EMAIL)


def connection_to(server: MailServer) -> smtp.EmailBackend:
    """Return an SMTP backend for the server that the owner entered."""
    password = server.sealed_password and decrypt(server.sealed_password)
    if password is None:
        raise ImproperlyConfigured(_("The secret key has changed. Enter the mail password again."))
    return smtp.EmailBackend(
        host=server.host,
        port=server.port,
        username=server.username,
        password=password,
        use_tls=server.security == Security.STARTTLS,
        use_ssl=server.security == Security.TLS,
    )


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        server = _servers.first()
        return (connection_to(server) if server else file_backend.Backend()).send_messages(
            email_messages
        )
