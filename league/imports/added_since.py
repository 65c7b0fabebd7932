"""Find what has been recorded on imported nights since they were imported."""

from django.apps import apps
from django.db.models import F, Q, QuerySet

from bookings.events.movements import Movement
from bookings.payments.models import Payment
from bookings.reservations.models import Ticket
from core.audit.models import LogEntry
from games.nights.models import Night, Round


def now_the_venues(nights: QuerySet[Night]) -> QuerySet[Night]:
    """Return those of the nights that have money or play on record. No import may touch them."""
    used = ~Q(status=Night.Status.FINISHED) | Q(pk__in=Round.objects.values("night"))
    used |= Q(pk__in=Payment.objects.values("booking__event"))
    used |= Q(pk__in=Ticket.objects.filter(paid__gt=0).values("booking__event"))
    for model in apps.get_models():
        if issubclass(model, Movement):
            used |= Q(pk__in=model._default_manager.values("event"))
    return nights.filter(used)


def later_changes(nights: QuerySet[Night]) -> QuerySet[LogEntry]:
    """Return the log's entries about these nights since their import, such as corrections."""
    ids = nights.values("pk")
    return LogEntry.objects.filter(
        Q(night__in=ids, at__gt=F("night__imported__batch__at"))
        | Q(event__in=ids, at__gt=F("event__night__imported__batch__at"))
    )
