"""Carries out what the host does with an award: break a tie, overrule, and hand it over."""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.actions import Action
from core.audit.recording import record
from core.refusal import Invalid, Refused
from games.nights.hosting.holders import holders_of, name_holder_of
from games.nights.models import Entrant
from games.nights.storage.locks import lock_night
from games.prizes import log_actions
from games.prizes.awarding import award_prizes, give, share_out
from games.prizes.earlier_states import remember, restore
from games.prizes.log_actions import prize_phrase, shares_phrase
from games.prizes.models import REASON_LENGTH, Award
from games.prizes.payouts import pay_out, take_all_back
from games.rules import awards
from games.rules.prizes import Category


def lock_award(award: Award) -> None:
    """Lock the award's night, and read the award again. Refuse if the night has been reopened."""
    night = lock_night(award.night_id)
    if not night.awards.filter(pk=award.pk).exists():
        raise Refused("night_reopened", _("This night was reopened, so it has no prizes yet."))
    award.refresh_from_db()
    award.night = night


@contextmanager
def _changing(award: Award) -> Iterator[None]:
    """Lock the night while an award is changed, and then decide the other prizes again.

    Under "one prize each" they depend on this one.
    """
    with transaction.atomic():
        lock_award(award)
        yield
        award_prizes(award.night)
        award.refresh_from_db()


def _record(by: User | None, action: Action, award: Award, /, **more: object) -> None:
    record(by, action, award.night, prize=prize_phrase(award), shares=shares_phrase(award), **more)


def _give_as_host(award: Award, winners: list[Entrant]) -> None:
    award.by_host = True
    give(award, winners, award.night.seed)


def _check_can_be_won(award: Award) -> None:
    if award.is_an_order:
        raise Refused("picking_order", _("A picking order follows the cards, and has no winner."))
    if award.is_left_out:
        raise Refused("left_out", _("Too few played for this prize, so it is left out."))


def _possible_winners(award: Award) -> list[Entrant]:
    """Return who can win the award. Refuse if it is given, or waits for another prize."""
    _check_can_be_won(award)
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
        remember(award)
        award.dice = dice if award.status == Award.Status.TIED else {}
        _give_as_host(award, [among[winner]])
        _record(by, log_actions.ROLLED, award)


def choose(award: Award, name: str, *, by: User) -> None:
    """Give the award to the player that the host names.

    She is one of a tie's leaders, after real dice, or anyone who played if it is unclaimed or
    is the host's choice.
    """
    with _changing(award):
        if award.is_given and [each.name for each in award.players] == [name]:
            return
        winner = _entrant_named(name, _possible_winners(award))
        prize = award.prize
        if award.goes_by_sequence and not holders_of(award.night, [prize])[0].certain:
            # This settles the order itself, so that the prop and any other prize say the same.
            name_holder_of(winner, prize.about, is_last=prize.kind is Category.LAST, by=by)
        else:
            remember(award)
            _give_as_host(award, [winner])
            _record(by, log_actions.CHOSEN, award)


def split(award: Award, *, by: User) -> None:
    """Divide a tied money prize among its leaders."""
    with _changing(award):
        leaders = _possible_winners(award)
        if award.is_tied and award.gift:
            raise Refused("cannot_split", _("A gift cannot be split."))
        if not award.can_split:
            raise Refused("cannot_split", _("Only tied money can be split."))
        remember(award)
        _give_as_host(award, leaders)
        _record(by, log_actions.SPLIT, award)


def overrule(award: Award, name: str, reason: str, *, by: User) -> None:
    """Give the award to anyone who played, whatever the cards say. It needs a reason."""
    if not 0 < len(reason) <= REASON_LENGTH:
        raise Invalid(
            "reason", _("Give a reason, in %(most)s characters or fewer.") % {"most": REASON_LENGTH}
        )
    with _changing(award):
        _check_can_be_won(award)
        winner = _entrant_named(name, everyone_who_played(award))
        if (award.players, award.reason) == ([winner], reason) and not award.winner_is_in_doubt:
            return
        remember(award)
        before = shares_phrase(award)
        award.reason, award.dice = reason, {}
        _give_as_host(award, [winner])
        _record(by, log_actions.OVERRULED, award, before=before, reason=reason, award=str(award.pk))


def reopen(award: Award, *, by: User) -> None:
    """Take the award back, and let the cards decide again. What was handed over stays so."""
    with _changing(award):
        is_a_repeat = award.earlier and not (award.by_host or award.is_flagged)
        if award.is_given and not (is_a_repeat or award.is_an_order):
            remember(award)
            _record(by, log_actions.TAKEN_BACK, award)
            award.status, award.by_host = Award.Status.UNCLAIMED, False
            award.reason, award.dice, award.stood_with = "", {}, {}
            award.save()
            award.shares.all().delete()


def let_stand(award: Award, *, by: User) -> None:
    """Leave a flagged award with whoever has it, at its amount."""
    with _changing(award):
        if award.is_flagged:
            remember(award)
            award.given_among = sorted(award.leaders.values_list("pk", flat=True))
            award.stood_with = {
                name: getattr(award, name)
                for name in ("worth_now", "lacks_a_card", "lacks_players")
            }
            award.by_host = True
            award.save()
            _record(by, log_actions.LET_STAND, award)


def reprice(award: Award, *, by: User) -> None:
    """Give an award the amount that the pot now gives it. Its winners stay the same."""
    with _changing(award):
        if award.worth_now is not None:
            remember(award)
            before = shares_phrase(award)
            award.amount, award.worth_now = award.worth_now, None
            award.save()
            share_out(award, award.players, award.night.seed)
            _record(by, log_actions.REPRICED, award, before=before)


def undo_decision(award: Award, *, by: User) -> None:
    """Put an award back as it was before the host's latest decision about it."""
    with _changing(award):
        if award.earlier:
            before = shares_phrase(award)
            restore(award)
            _record(by, log_actions.UNDONE, award, before=before)


@transaction.atomic
def hand_over(award: Award, share_id: int, done: bool, *, by: User | None = None) -> None:
    """Record that a winner has been handed all of her share, or that she has none of it."""
    if share := award.shares.filter(pk=share_id).first():
        (pay_out if done else take_all_back)(award, share.entrant.player_id, by=by)
