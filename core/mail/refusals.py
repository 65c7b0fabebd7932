"""Remember which addresses the mail server has refused for good, so that staff can be shown."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.compiled import compiled
from core.crypto import digest
from core.mail.models import RefusedAddress

KEPT_FOR = timedelta(days=180)


def note_refused(address: str) -> None:
    RefusedAddress.objects.update_or_create(pk=_mark(address), defaults={"at": timezone.now()})


def forget_refusal(address: str) -> None:
    if refusal := _refusal.first(_mark(address)):
        refusal.delete()


def refused_among(addresses: Iterable[str]) -> set[str]:
    """Return those of these addresses whose latest mail was refused."""
    marks = {each: _mark(each) for each in addresses if each}
    refused = set(RefusedAddress.objects.filter(pk__in=marks.values()).values_list("pk", flat=True))
    return {address for address, mark in marks.items() if mark in refused}


def forget_old_refusals() -> None:
    RefusedAddress.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


@compiled
def _refusal(mark: str) -> QuerySet[RefusedAddress]:
    return RefusedAddress.objects.filter(pk=mark)


def _mark(address: str) -> str:
    return digest(f"refused {address.lower()}")
