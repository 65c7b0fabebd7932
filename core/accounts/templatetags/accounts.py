"""This tag tells the sign-in page what has become of a code's mail."""

from django import template

from core.accounts.signin import MAIL_CODE
from core.mail.refusals import refused_among
from core.outbox.models import Job

register = template.Library()


@register.simple_tag
def state_of_the_code(email: str) -> str:
    """Return "sending", "failing", "refused" or "sent", for the latest code to an address."""
    if job := Job.objects.filter(name=MAIL_CODE, arguments__email=email).order_by("pk").last():
        return "failing" if job.last_error else "sending"
    return "refused" if refused_among([email]) else "sent"
