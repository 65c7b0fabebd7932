"""Write one mail. Sending it waits for the mail server, so that is left to jobs."""

import logging
import re
from collections.abc import Mapping
from email.message import Message
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.policy import Compat32
from email.utils import formataddr, make_msgid, parseaddr
from secrets import token_hex
from typing import Any

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from core.job_errors import Hopeless, JobFailed
from core.limits.rates import MAIL_TO_AN_ADDRESS
from core.mail.delivery import sender_address
from core.mail.failures import FAILURE, SENDING_ERRORS, in_words, is_a_bad_address, is_permanent
from core.mail.refusals import forget_refusal, note_refused
from core.ui.text import one_line

LONGEST_SENDER = 45  # In bytes: what one encoded word of a header can hold.
LONGEST_LINE = 78
PLAIN = re.compile("[ -~]*")
log = logging.getLogger(__name__)


class Folding(Compat32):
    """This leaves a header on one line if it is the unsubscribe link, or is short and plain.

    Some DKIM signers break on a folded link, and folding the rest is slow.
    """

    def fold(self, name: str, value: str) -> str:
        if _stays_whole(name, value):
            return f"{name}: {value}{self.linesep}"
        return super().fold(name, value)

    def fold_binary(self, name: str, value: str) -> bytes:
        if _stays_whole(name, value):
            return self.fold(name, value).encode()
        return super().fold_binary(name, value)


def _stays_whole(name: str, value: object) -> bool:
    is_short = isinstance(value, str) and len(f"{name}: {value}") <= LONGEST_LINE
    return name == "List-Unsubscribe" or (is_short and bool(PLAIN.fullmatch(str(value))))


class Mail(EmailMultiAlternatives):
    """This mail can have inline pictures, and counts against its recipient's rate limit."""

    pictures: Mapping[str, bytes] = {}  # PNGs, by the id that the HTML's `cid:` links use.

    calendar_method = ""  # The METHOD of an attached calendar file, which its header must repeat.

    is_limited = True  # Past the limit, its job fails and tries again later.

    def send(self, *args: Any, **options: Any) -> int:
        """Send the mail, or raise an error that tells its job whether to try again.

        An address that is refused for good is noted, and the job goes on.
        """
        try:
            sent = self.hand_to_the_server(*args, **options)
        except SENDING_ERRORS as error:
            if is_a_bad_address(error):
                log.warning("An address was refused for good: %r", error)
                note_refused(self.to[0])
                return 0
            reason = f"{FAILURE} {in_words(error)}"
            raise (Hopeless if is_permanent(error) else JobFailed)(reason) from error
        forget_refusal(self.to[0])
        return sent

    def hand_to_the_server(self, *args: Any, **options: Any) -> int:
        if self.is_limited:
            MAIL_TO_AN_ADDRESS.spend(self.to[0].lower())
        return super().send(*args, **options)

    def message(self, **options: Any) -> Any:
        """Build the MIME message with its pictures.

        A picture shows in the HTML only if the two sit together in a "related" part.
        """
        message: Any = super().message(**options)
        message.policy = Folding()
        for part in message.walk() if self.calendar_method else []:
            if part.get_content_subtype() == "calendar":
                part.set_param("method", self.calendar_method)
        if self.pictures:
            both = next(
                each for each in message.walk() if each.get_content_subtype() == "alternative"
            )
            related = MIMEMultipart("related", type="text/html")
            related.attach(both.get_payload().pop())
            for name, content in self.pictures.items():
                picture = MIMEImage(content, "png")
                picture["Content-ID"] = f"<{name}>"
                picture.add_header("Content-Disposition", "inline", filename="ticket.png")
                related.attach(picture)
            both.attach(related)
        for part in filter(Message.is_multipart, message.walk()):
            part.set_boundary(token_hex(12))  # Python would compile a pattern to check its own.
        return message


def compose(
    to: str,
    subject: str,
    template: str,
    context: Mapping[str, object],
    sender: str = "Head Table",
    *,
    unsubscribe: str = "",
) -> Mail:
    """Build a mail from templates, without sending it.

    `template` names a pair of files, `.txt` and `.html`. `unsubscribe` is a link (RFC 8058).
    """
    context = {**context, "subject": subject, "sender": sender, "unsubscribe": unsubscribe}
    address = parseaddr(sender_address())[1]
    headers = {"Message-ID": make_msgid(domain=address.rpartition("@")[2])}
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    if unsubscribe.startswith("https:"):  # One click is defined only for HTTPS.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    mail = Mail(
        subject=_header_text(subject),
        body=render_to_string(f"{template}.txt", context).strip() + "\n",
        from_email=formataddr((_sender_name(sender), address)),
        to=[to],
        headers=headers,
    )
    mail.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return mail


def _header_text(text: str) -> str:
    """Make text safe for a header.

    A mail program would decode anything that looks like an encoded word.
    """
    return one_line(text).replace("=?", "= ?")


def _sender_name(name: str) -> str:
    """Shorten a sender's name to fit one encoded word.

    Mail programs disagree on how several are joined up. Some providers refuse a name with an @.
    """
    name = _header_text(name.replace("@", " at "))
    if name.isascii() or len(name.encode()) <= LONGEST_SENDER:
        return name
    return name.encode()[: LONGEST_SENDER - 3].decode(errors="ignore") + "…"
