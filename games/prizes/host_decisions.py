"""Carries out what the host does with an award: break a tie, overrule, and hand it over."""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Invalid, Refused
from games.nights.hosting.prop import name_holder, prop_of
from games.nights.live.broadcast import refresh_pages
from games.nights.models import Entrant
from games.nights.storage.change_log import log_change
from games.nights.storage.locks import lock_night
from games.prizes.awarding import award_prizes, give
from games.prizes.models import REASON_LENGTH, Award
from games.prizes.wording import category_name
from games.rules import awards
from games.rules.prizes import Category


@contextmanager
def _changing(award: Award) -> Iterator[None]:
    """Lock the night while an award is changed, and then decide the other prizes again.

    Under "one prize each" they depend on this one.
    """
    with transaction.atomic():
        night = lock_night(award.night_id)
        award.refresh_from_db()
        yield
        award_prizes(night)
        award.refresh_from_db()


def _give_as_host(award: Award, winners: list[Entrant], by: User | None, how: str) -> None:
    award.by_host = True
    give(award, winners, award.night.seed)
    names = ", ".join(winner.name for winner in winners)
    log_change(award.night, by, f"{category_name(award.category)}: {names} ({how})")


def _possible_winners(award: Award) -> list[Entrant]:
    """Return who can win the award. Refuse if it is given, or waits for another prize."""
    if award.is_given:
        raise Refused("already_given", _("This prize has already been given."))
    if award.status == Award.Status.WAITING:
        raise Refused(
            "waiting", _("Settle the tied prizes first: they decide who can win this one.")
        )
    return award.players or everyone_who_played(award)


def everyone_who_played(award: Award) -> list[Entrant]:
    """Return the entrants who have a card at the award's night, by name."""
    return list(award.night.entrants.filter(card__isnull=False).order_by("name"))


def _entrant_named(name: str, among: list[Entrant]) -> Entrant:
    for entrant in among:
        if entrant.name == name:
            return entrant
    raise Invalid("winner", _("Choose one of the players who can win this prize."))


def roll_off(award: Award, *, by: User | None) -> None:
    """Roll on screen for a tie, or draw for an unclaimed prize. A repeat changes nothing."""
    with _changing(award):
        if award.is_given:
            return
        among = {str(entrant.pk): entrant for entrant in _possible_winners(award)}
        if not among:
            raise Refused("nobody_played", _("Nobody played, so there is no one to give this to."))
        winner, dice = awards.roll_off(list(among), SystemRandom())
        award.dice = dice if award.status == Award.Status.TIED else {}
        _give_as_host(award, [among[winner]], by, _("rolled on screen"))


def choose(award: Award, name: str, *, by: User) -> None:
    """Give the award to the player that the host names.

    She is one of a tie's leaders, after real dice, or anyone who played if it is unclaimed.
    """
    with _changing(award):
        if award.is_given and [each.name for each in award.players] == [name]:
            return
        winner = _entrant_named(name, _possible_winners(award))
        if award.category == Category.LAST_BUNCO and not prop_of(award.night).certain:
            name_holder(winner, by=by)  # So that the night file says the same.
        else:
            _give_as_host(award, [winner], by, _("chosen by the host"))


def split(award: Award, *, by: User) -> None:
    """Divide a tied money prize among its leaders."""
    with _changing(award):
        leaders = _possible_winners(award)
        if award.amount is None or award.status != Award.Status.TIED:
            raise Refused("cannot_split", _("Only tied money can be split."))
        _give_as_host(award, leaders, by, _("split"))


def overrule(award: Award, name: str, reason: str, *, by: User) -> None:
    """Give the award to anyone who played, whatever the cards say. It needs a reason."""
    if not 0 < len(reason) <= REASON_LENGTH:
        raise Invalid(
            "reason", _("Give a reason, in %(most)s characters or fewer.") % {"most": REASON_LENGTH}
        )
    with _changing(award):
        award.reason, award.dice = reason, {}
        _give_as_host(
            award,
            [_entrant_named(name, everyone_who_played(award))],
            by,
            _("overruled: %(reason)s") % {"reason": reason},
        )


def reopen(award: Award, *, by: User) -> None:
    """Take the award back, and let the cards decide again."""
    with _changing(award):
        if award.is_given:
            award.shares.all().delete()
            award.status, award.by_host, award.reason, award.dice = (
                Award.Status.UNCLAIMED,
                False,
                "",
                {},
            )
            award.save()
            log_change(
                award.night,
                by,
                _("%(prize)s: taken back.") % {"prize": category_name(award.category)},
            )


def let_stand(award: Award, *, by: User) -> None:
    """Leave a flagged award with whoever has it."""
    with _changing(award):
        if award.is_flagged:
            award.given_among = sorted(award.leaders.values_list("pk", flat=True))
            award.by_host = True
            award.save()
            text = _("%(prize)s: left as it was after a correction.")
            log_change(award.night, by, text % {"prize": category_name(award.category)})


@transaction.atomic
def hand_over(award: Award, share_id: int, done: bool) -> None:
    """Record whether a winner has been handed her share."""
    refresh_pages(award.night)
    award.shares.filter(pk=share_id).update(handed_over=done)
