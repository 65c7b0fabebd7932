"""This job signs and delivers webhook messages."""

import json

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from standardwebhooks import Webhook

from core.crypto import decrypt
from core.outbox.jobs import job
from core.webhooks.models import Delivery
from core.webhooks.posting import Unreachable, post


@job("webhooks.deliver", gettext_lazy("Calling a webhook"))
def deliver(delivery_id: str) -> None:
    """Post one message and record the answer. A failure is raised, so that the job tries again."""
    pending = Delivery.objects.filter(pk=delivery_id, delivered=False)
    if delivery := pending.select_related("endpoint").first():
        try:
            answer = _send(delivery)
        except Unreachable as error:
            pending.update(attempts=F("attempts") + 1, answer=str(error))
            raise
        pending.update(attempts=F("attempts") + 1, answer=answer, delivered=True)


def _send(delivery: Delivery) -> str:
    secret, now, id = (
        decrypt(delivery.endpoint.sealed_secret),
        timezone.now(),
        f"msg_{delivery.pk.hex}",
    )
    if secret is None:
        raise Unreachable(gettext("The site’s secret key has changed. Add this webhook again."))
    body = json.dumps(
        {"type": delivery.kind, "timestamp": delivery.at.isoformat(), "data": delivery.data}
    )
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Head Table",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(id, now, body),
    }
    status = post(delivery.endpoint.url, headers, body.encode())
    if 300 <= status < 400:
        raise Unreachable(
            gettext("It redirects (%(status)s), and that is not followed.") % {"status": status}
        )
    if not 200 <= status < 300:
        raise Unreachable(gettext("It answered %(status)s.") % {"status": status})
    return str(status)
