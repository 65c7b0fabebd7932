"""Record that two players are one person, or that they are not."""

from collections.abc import Collection
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.actions import Action, Phrase
from core.audit.recording import record
from core.players.models import Player
from core.refusal import Refused
from core.ui.dates import long_date
from games.nights.models import Entrant
from league.leagues.administration import announce_change, lock_league
from league.leagues.models import League
from league.people import log_actions
from league.people.identity import people_in
from league.people.models import Merge


@transaction.atomic
def merge(league: League, keep: Player, other: Player, *, by: User) -> Merge:
    """Make two players one person in the league, under the name of `keep`."""
    league = lock_league(league)
    if earlier := league.merges.filter(keep=keep, other=other).first():
        return earlier
    people = people_in(league)
    if people.of(keep.pk) == people.of(other.pk):
        raise Refused("same_player", _("Those are one player already."))
    if day := night_in_common(people.players(keep.pk), people.players(other.pk)):
        reason = _("Both played on the night of %(day)s, so they are two people.")
        raise Refused("played_together", reason % {"day": long_date(day, league.venue)})
    made = league.merges.create(keep=keep, other=other)
    _after_merge_change(made, by, log_actions.MERGED)
    return made


@transaction.atomic
def undo_merge(made: Merge, *, by: User) -> None:
    lock_league(made.league)
    if Merge.objects.filter(pk=made.pk).delete()[0]:
        _after_merge_change(made, by, log_actions.MERGE_UNDONE)


@transaction.atomic
def keep_apart(league: League, one: Player, other: Player, *, by: User) -> None:
    """Record that two players are different people, so that they are not suggested again."""
    if lock_league(league).distinct.get_or_create(one=one, other=other)[1]:
        pair = {"one": _label(one, league), "other": _label(other, league)}
        record(by, log_actions.KEPT_APART, league, **pair)


def night_in_common(some: Collection[UUID], others: Collection[UUID]) -> date | None:
    """Return the first day on which players from both groups were at the same night, if any."""
    theirs = (
        Entrant.objects.filter(player__in=others).exclude(night__played_on=None).values("night")
    )
    shared = Entrant.objects.filter(player__in=some, night__in=theirs).order_by("night__played_on")
    return shared.values_list("night__played_on", flat=True).first()


def _after_merge_change(made: Merge, by: User, action: Action) -> None:
    league = made.league
    if league.is_house:
        is_duplicate = league.merges.filter(other=made.other).exists()
        Player.objects.filter(pk=made.other_id).update(is_duplicate=is_duplicate)
    record(by, action, league, keep=_label(made.keep, league), other=_label(made.other, league))
    announce_change(league)


def _label(player: Player, league: League) -> Player | Phrase:
    if league.is_house:
        return player
    return log_actions.AT_VENUE.of(name=player, venue=player.venue.name)
