"""These tags say what has become of a sign-in code's mail, and of mail at large."""

from django import template

from core.accounts.signin import MAIL_CODE
from core.mail.failures import FAILURE
from core.mail.refusals import refused_among
from core.outbox.models import Job

register = template.Library()


@register.simple_tag
def state_of_the_code(email: str) -> str:
    """Return "sending", "failing", "refused" or "sent", for the latest code to an address."""
    if job := Job.objects.filter(name=MAIL_CODE, arguments__email=email).order_by("pk").last():
        return "failing" if job.last_error else "sending"
    return "refused" if refused_among([email]) else "sent"


@register.simple_tag
def mail_trouble() -> str:
    """Return why the latest mail that is still being tried has failed, or ""."""
    failing = Job.objects.filter(last_error__startswith=str(FAILURE)).exclude(due_at=None)
    return failing.order_by("pk").values_list("last_error", flat=True).last() or ""
