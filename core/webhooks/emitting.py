"""Queue webhook messages, in the same transaction as the change that they report."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from core.compiled import compiled
from core.outbox.jobs import enqueue_each
from core.webhooks.models import Delivery, Endpoint

LOG_KEPT_FOR = timedelta(days=30)


def send_webhooks(venue_id: UUID, kind: str, each: Iterable[Mapping[str, object]]) -> None:
    """Queue each message for every one of the venue's endpoints."""
    if endpoints := _endpoints(venue_id):
        send_webhooks_to(endpoints, kind, each)


@compiled
def _endpoints(venue_id: UUID) -> QuerySet[Endpoint]:
    return Endpoint.objects.filter(venue=venue_id)


def send_webhooks_to(
    endpoints: Sequence[Endpoint], kind: str, each: Iterable[Mapping[str, object]]
) -> None:
    """Queue each message for each of these endpoints, which must all belong to one venue."""
    made = Delivery.objects.bulk_create(
        Delivery(endpoint=endpoint, kind=kind, data=data) for data in each for endpoint in endpoints
    )
    queue_deliveries(endpoints[0].venue_id, made)


def queue_deliveries(venue_id: UUID, deliveries: Iterable[Delivery]) -> None:
    each = ({"delivery_id": str(one.pk)} for one in deliveries)
    enqueue_each("webhooks.deliver", venue_id, each)


def forget_old_deliveries() -> None:
    Delivery.objects.filter(at__lt=timezone.now() - LOG_KEPT_FOR).delete()
