"""Compute every derived figure again from the facts."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction

from games.nights.house import House
from games.nights.models import Night
from games.nights.storage import cards
from games.nights.storage.entries import load_log
from games.nights.storage.locks import lock_night
from games.nights.storage.queries import played_rounds, started_nights
from games.prizes.awarding import award_prizes
from league.history.models import Summary
from league.history.summaries import store_summaries
from league.seasons.models import Season
from league.seasons.standings import recompute


def rebuild() -> Iterator[tuple[int, int]]:
    """Rebuild every night and season, and yield how many are done and of how many.

    The site can stay up meanwhile.
    """
    nights = list(started_nights().order_by("event__starts_at").values_list("pk", flat=True))
    seasons = list(Season.objects.values_list("pk", flat=True))
    Summary.objects.exclude(night__status=Night.Status.FINISHED).delete()
    for done, pk in enumerate(nights, 1):
        _rebuild_night(pk)
        store_summaries(pk)
        yield done, len(nights) + len(seasons)
    for done, pk in enumerate(seasons, len(nights) + 1):
        recompute(pk)
        yield done, len(nights) + len(seasons)


@transaction.atomic
def _rebuild_night(night_id: UUID) -> None:
    """Compute a night's cards and prizes again.

    Cards that were keyed in or imported are facts and stay, and so do awards that were given.
    """
    night = lock_night(night_id)
    for round_ in played_rounds(night):
        cards.store_round_cards(round_, load_log(round_, House.stored(night.rules).rules))
    if night.is_finished and not night.is_from_cards:
        cards.store_night_cards(night)
    award_prizes(night)
