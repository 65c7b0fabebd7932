"""These jobs sign and deliver webhook messages, and tell the owner of a paused address."""

import json
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from standardwebhooks import Webhook

from core.crypto import decrypt
from core.job_errors import NotYet
from core.outbox.jobs import job
from core.venues.emails import send_note
from core.venues.models import Role
from core.webhooks.endpoints import MAIL_OF_PAUSE, pause
from core.webhooks.models import Delivery, Endpoint
from core.webhooks.posting import Answer, NoAnswer, Unreachable, answer_to

# Standard Webhooks suggests these, which add up to three days.
WAITS = [
    timedelta(seconds=5),
    *(timedelta(minutes=each) for each in (5, 30)),
    *(timedelta(hours=each) for each in (2, 5, 10, 14, 20, 24)),
]
OVERLOADED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)
REST = timedelta(minutes=1)


@job("webhooks.deliver", gettext_lazy("Calling a webhook"), calls_out=True, waits=WAITS)
def deliver(delivery_id: str) -> None:
    """Post one message and record the answer. A failure is raised, so that the job tries again."""
    pending = Delivery.objects.filter(pk=delivery_id, delivered=False)
    delivery = pending.filter(endpoint__paused_at=None).select_related("endpoint").first()
    if delivery is None:
        return
    endpoint = delivery.endpoint
    if endpoint.rests_until and endpoint.rests_until > timezone.now():
        raise NotYet(endpoint.rests_until)
    answer = None
    try:
        _check(answer := _send(delivery))
    except Unreachable as error:
        pending.update(attempts=F("attempts") + 1, answer=str(error))
        if (answer and answer.status == HTTPStatus.GONE) or _has_long_been_down(delivery):
            pause(endpoint)
            return
        if rest := _rest_after(error, answer):
            Endpoint.objects.filter(pk=endpoint.pk).update(rests_until=timezone.now() + rest)
        raise
    pending.update(attempts=F("attempts") + 1, answer=str(answer.status), delivered=True)


@job(MAIL_OF_PAUSE, gettext_lazy("Telling the owner of a paused webhook"))
def mail_of_pause(endpoint_id: str, site: str) -> None:
    if endpoint := Endpoint.objects.filter(pk=endpoint_id).exclude(paused_at=None).first():
        venue, server = endpoint.venue, {"server": urlsplit(endpoint.url).hostname}
        subject = gettext("Your webhook at %(server)s is paused") % server
        text = gettext(
            "It answered that it is gone, or it has failed for three days. Its messages are kept "
            "for 30 days, and are sent when you resume it."
        )
        for to in venue.staff.filter(role=Role.OWNER).values_list("user__email", flat=True):
            send_note(venue, to, subject, text, site, reverse("webhooks", args=[venue.slug]))


def _has_long_been_down(delivery: Delivery) -> bool:
    """Return whether this was a message's last try, and no later message has got through."""
    later = delivery.endpoint.deliveries.filter(delivered=True, at__gt=delivery.at)
    is_old = timezone.now() - delivery.at > sum(WAITS[:-1], timedelta())
    return delivery.attempts >= len(WAITS) and is_old and not later.exists()


def _rest_after(error: Unreachable, answer: Answer | None) -> timedelta | None:
    """Return how long to leave an endpoint alone, for all of its messages."""
    if answer and answer.retry_after:
        return answer.retry_after
    is_overloaded = answer.status in OVERLOADED if answer else isinstance(error, NoAnswer)
    return REST if is_overloaded else None


def _send(delivery: Delivery) -> Answer:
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
    return answer_to(delivery.endpoint.url, headers, body.encode())


def _check(answer: Answer) -> None:
    status = answer.status
    if 300 <= status < 400:
        raise Unreachable(
            gettext("It redirects (%(status)s), and that is not followed.") % {"status": status}
        )
    if not 200 <= status < 300:
        raise Unreachable(gettext("It answered %(status)s.") % {"status": status})
