"""Build the sample on the site's first start, and find the pad that visitors can try."""

from django.db import transaction

from core.venues.models import Venue
from games.nights.models import Night, Table
from operations.sample.builder import build_sample
from operations.sample.models import FirstStart


@transaction.atomic
def record_first_start(*, with_sample: bool) -> None:
    """Record that the site has started, and build the sample if this is the first time."""
    first = FirstStart.objects.get_or_create(pk=1)[1]
    if first and with_sample and not Venue.objects.filter(is_sample=True).exists():
        build_sample()


def sample_pad_path() -> str | None:
    """Return the path of the sample's head table, which anyone may score while it is in play."""
    tables = Table.objects.filter(night__event__venue__is_sample=True, number=1)
    table = tables.filter(night__status=Night.Status.PLAYING).order_by("pk").first()
    return table.get_absolute_url() if table else None
