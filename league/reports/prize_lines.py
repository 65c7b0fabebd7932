"""List a night's pot and its prize money, for the ledger."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from bookings.events.models import Event
from bookings.events.movements import Method
from core.ui.money import format_money
from games.nights.house import House
from games.nights.models import Card, Night
from games.nights.storage.queries import nights
from games.prizes.awarding import awards_of
from games.prizes.holdings import Holding, holdings_at
from games.prizes.models import Award, Payout
from games.prizes.wording import award_name
from league.reports.lines import Kind, Line, movement_line


def pot_and_prize_lines(event: Event) -> Iterator[Line]:
    """Yield the pot once the night has ended, and a line for each player's part of each prize.

    Every payout of money is in the line of its player and prize, even if the night was reopened.
    """
    if not (night := nights().filter(pk=event.pk).first()):
        return
    yield from _pot_line(night)
    awards = list(awards_of(night))
    holdings = holdings_at(event, awards)
    for award in awards:
        its = [each for each in holdings if each.award == award]
        yield from (_line(each) for each in its if award.amount or _moved(each))
        if award.amount and not award.is_given:
            yield _undecided_line(award, sum(each.paid for each in its))
    yield from (_line(each) for each in holdings if not each.award and _moved(each))


def _pot_line(night: Night) -> Iterator[Line]:
    if night.is_finished and (stake := House.stored(night.rules).prizes.stake):
        players = Card.objects.filter(entrant__night=night).count()
        what = ngettext("%(count)s player at %(stake)s", "%(count)s players at %(stake)s", players)
        what %= {"count": players, "stake": format_money(stake, night.event)}
        yield Line(Kind.POT, gettext("The pot"), what, stake * players, in_cash=stake * players)


def _undecided_line(award: Award, already_out: int) -> Line:
    prize = award_name(award)
    if award.went_unwon:
        return Line(Kind.PRIZE, gettext("Nobody won it"), prize, 0)
    owed = max((award.amount or 0) - already_out, 0)
    return Line(Kind.PRIZE, gettext("Not settled yet"), prize, 0, owed=owed)


def _moved(holding: Holding) -> list[Payout]:
    return [each for each in holding.payouts if each.amount]


def _line(holding: Holding) -> Line:
    what = " · ".join([holding.prize_name, *_gift(holding), *_notes(holding)])
    in_cash = sum(each.amount for each in holding.payouts if each.method == Method.CASH)
    movements = tuple(_movement(holding, each) for each in _moved(holding))
    amount = -_counted(holding)
    return Line(Kind.PRIZE, holding.name, what, amount, in_cash=in_cash, movements=movements)


def _movement(holding: Holding, payout: Payout) -> Line:
    if payout.undoes_id:
        what = gettext("Collecting undone") if payout.goes_out else gettext("Handing over undone")
    else:
        what = gettext("Handed over") if payout.goes_out else gettext("Collected")
    return movement_line(Kind.PRIZE, holding.name, what, payout)


def _gift(holding: Holding) -> Iterator[str]:
    if holding.share and holding.award and holding.award.gift:
        yield gettext("with %(gift)s") % {"gift": holding.award.gift}


def _counted(holding: Holding) -> int:
    """Return her share, or all that she has if some of it has since gone to someone else."""
    if holding.award and holding.share and holding.latest:
        is_shared_further = len(holding.award.shares.all()) > holding.latest.winners
        return max(holding.won, holding.paid) if is_shared_further else holding.won
    return holding.won or holding.paid


def _notes(holding: Holding) -> Iterator[str]:
    """Yield what is left to settle, if she was handed something other than her share."""
    if holding.differs and (left := holding.to_pay or holding.to_collect):
        text = gettext("%(amount)s to pay") if holding.to_pay else gettext("%(amount)s to collect")
        is_decided = holding.is_withdrawn or (holding.award and holding.award.is_given)
        if holding.to_collect and not is_decided:
            text = gettext("%(amount)s to collect, unless she wins it again")
        yield text % {"amount": format_money(left, holding.payouts[0])}
