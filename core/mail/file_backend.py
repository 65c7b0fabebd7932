"""Print mail to the terminal and save it as .eml files, until mail is set up."""

import secrets
import sys
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.DATA_DIR / "mail"
        folder.mkdir(parents=True, exist_ok=True)
        for mail in email_messages:
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.eml"
            draft = folder.parent / f".{name}"  # So that nobody reads half a file from `mail/`.
            draft.write_bytes(mail.message().as_bytes())
            draft.replace(folder / name)
            if not settings.DATABASE_URL:  # On servers, the terminal is a log.
                _print(f"--- Mail to {', '.join(mail.to)}: {mail.subject}\n{mail.body}---\n\n")
        return len(email_messages)


def _print(text: str) -> None:
    """Write to the real terminal, because a Celery worker turns `sys.stdout` into log lines."""
    if terminal := sys.__stdout__:
        terminal.buffer.write(text.encode(terminal.encoding, "replace"))
        terminal.flush()
