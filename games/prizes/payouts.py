"""Records prizes that are handed over or collected again. Each step adds a row, as does an undo."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from games.prizes import log_actions
from games.prizes.awarding import awards_of
from games.prizes.holdings import Holding, holdings_at
from games.prizes.models import Award, Payout


@transaction.atomic
def pay_out(
    award: Award, player_id: UUID, *, seen: str = "", by: User | None = None
) -> Payout | None:
    """Hand a winner whatever she is still owed, money and gift. Return None if that is nothing.

    `seen` is her holding's mark when the host looked.
    """
    night = lock_night(award.night_id)
    holding = _holding(night, award, player_id)
    if holding is None or not holding.is_owed:
        return None
    _check_seen(holding, seen)
    assert holding.award
    payout = Payout(
        event=night.event,
        amount=-holding.to_pay,
        gifts=-int(holding.is_owed_gift),
        currency=holding.award.currency,
        player_id=player_id,
        position=award.position,
        category=award.category,
        of=holding.award.prize.of,
        place=holding.award.prize.place,
        title=holding.award.prize.title,
        gift=holding.award.gift,
        winners=holding.award.shares.count(),
        by=by,
    )
    return _add(night, holding, payout)


@transaction.atomic
def take_all_back(
    award: Award, player_id: UUID, *, seen: str = "", by: User | None = None
) -> Payout | None:
    """Record that a player has none of a prize. If she got it all at once, this undoes that."""
    night = lock_night(award.night_id)
    holding = _holding(night, award, player_id)
    if holding is None or not holding.handed_over:
        return None
    _check_seen(holding, seen)
    first, *later = holding.standing
    if later:
        return _add(night, holding, _return(holding, holding.paid, holding.has_gift, by))
    return _add(night, holding, first.reversal(by))


@transaction.atomic
def collect(payout: Payout, *, seen: str = "", by: User | None = None) -> Payout | None:
    """Collect whatever this payout's player has of its prize beyond what she has won."""
    night = lock_night(payout.event_id)
    holding = _holding(night, payout, payout.player_id)
    if holding is None or not holding.owes:
        return None
    _check_seen(holding, seen)
    return _add(night, holding, _return(holding, holding.to_collect, holding.owes_gift, by))


@transaction.atomic
def undo_payout(payout: Payout, *, by: User | None = None) -> Payout | None:
    """Undo a player's latest payout for a prize. A repeat changes nothing."""
    night = lock_night(payout.event_id)
    holding = _holding(night, payout, payout.player_id)
    if holding is None or payout not in holding.standing:
        return None
    if payout != holding.latest:
        raise Refused("undo_in_order", _("Undo her later payment for this prize first."))
    return _add(night, holding, payout.reversal(by))


def _holding(night: Night, prize: Award | Payout, player_id: UUID | None) -> Holding | None:
    holdings = holdings_at(night.event, awards_of(night))
    if isinstance(prize, Award):
        # The award may be from before a reopening, so its prize is not looked up by its position.
        its = (each for each in holdings if each.award == prize)
    else:
        its = (each for each in holdings if prize in each.payouts)
    return next((each for each in its if each.player_id == player_id), None)


def _check_seen(holding: Holding, seen: str) -> None:
    if seen and seen != holding.mark:
        reason = _("Nothing was recorded, because %(name)s’s prize has changed since you looked.")
        raise Refused("changed", reason % {"name": holding.name})


def _return(holding: Holding, amount: int, with_gift: bool, by: User | None) -> Payout:
    """Return a payout that brings this much back, not yet saved."""
    payout = next(each for each in reversed(holding.standing) if each.goes_out).reversal(by)
    payout.undoes, payout.amount, payout.gifts = None, amount, int(with_gift)
    return payout


def _add(night: Night, holding: Holding, payout: Payout) -> Payout:
    payout.save()
    holding.payouts.append(payout)
    if holding.share:
        holding.share.handed_over = holding.handed_over
        holding.share.save(update_fields=["handed_over"])
    if payout.undoes:
        action = log_actions.COLLECTING_UNDONE if payout.goes_out else log_actions.HANDING_UNDONE
    else:
        action = log_actions.HANDED_OVER if payout.goes_out else log_actions.COLLECTED
    record(
        payout.by,
        action,
        night,
        prize=log_actions.prize_phrase(payout),
        reward=log_actions.payout_phrase(payout),
        name=payout.player,
    )
    save_and_refresh_pages(night)
    return payout
