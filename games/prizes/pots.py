"""Works out where a finished night's pot went, and says when a pot is short."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from core.ui.money import format_money
from games.nights.house import House
from games.nights.models import Card, Night
from games.prizes.holdings import Holding, holdings_at
from games.prizes.models import Award
from games.rules.prizes import PrizeList


@dataclass(frozen=True, slots=True)
class PotAccount:
    """Accounts for one night's stakes: `stakes + short` is `prizes + unwon + left`.

    It goes by the awards as they stand, so it stays true when the host lets an old amount stand.
    """

    stakes: int
    prizes: int  # Won, or still to be settled.
    unwon: int  # Prizes for which nobody qualified. The host may still give them.
    outside: int  # Fixed amounts that the house pays from elsewhere, and so are in no other figure.
    has_kitty: bool
    to_collect: int = 0  # Handed over, but no longer hers. The kitty lacks it until it is back.

    @property
    def left(self) -> int:
        return max(self.stakes - self.prizes - self.unwon, 0)

    @property
    def short(self) -> int:
        return max(self.prizes + self.unwon - self.stakes, 0)

    @property
    def after_prizes(self) -> int:
        """Return the stakes less the prizes that were won. It may be below zero."""
        return self.stakes - self.prizes

    @property
    def overspent(self) -> int:
        """Return how far the prizes that were won are beyond the stakes."""
        return max(-self.after_prizes, 0)

    @property
    def to_kitty(self) -> int:
        """Return what the night puts into the kitty. A shortfall comes out, and is below zero."""
        return self.after_prizes - self.to_collect if self.has_kitty else 0


def has_kitty(prize_list: PrizeList) -> bool:
    """Return whether a house's pot can leave money over, or fall short."""
    may_lose_a_share = any(prize.share and prize.min_players for prize in prize_list.prizes)
    return prize_list.pot_pays_fixed_amounts or may_lose_a_share


def account_for(
    prize_list: PrizeList, players: int, awards: Iterable[Award], holdings: Iterable[Holding] = ()
) -> PotAccount | None:
    """Return a pot's account, or None if there is no stake or the prizes have yet to be awarded."""
    awards = list(awards)
    if not prize_list.stake or len(awards) < len(prize_list.prizes):
        return None
    prizes = unwon = outside = 0
    for award in awards:
        amount = award.amount or 0
        if not _is_from_the_pot(award, prize_list):
            outside += amount
        elif award.went_unwon:
            unwon += amount
        else:
            prizes += amount
    to_collect = sum(
        each.to_collect
        for each in holdings
        if each.award is None
        or (_is_from_the_pot(each.award, prize_list) and _is_settled(each.award))
    )
    stakes = prize_list.stake * players
    return PotAccount(stakes, prizes, unwon, outside, has_kitty(prize_list), to_collect)


def _is_settled(award: Award) -> bool:
    """Return whether it is known who wins. Until then, whoever was handed it may keep it."""
    return award.is_given or award.went_unwon or award.is_left_out


def _is_from_the_pot(award: Award, prize_list: PrizeList) -> bool:
    return prize_list.pot_pays_fixed_amounts or bool(prize_list.prizes[award.position].share)


def pot_account(night: Night, awards: Iterable[Award]) -> PotAccount | None:
    """Return the account of a night's pot, if it has one and has ended."""
    prize_list = House.stored(night.rules).prizes
    if not (night.is_finished and prize_list.stake):
        return None
    awards, players = list(awards), Card.objects.filter(entrant__night=night).count()
    return account_for(prize_list, players, awards, holdings_at(night.event, awards))


def pot_in_words(account: PotAccount | None, event: Event) -> str:
    """Return what a pot is short and what it leaves for the kitty. A plain pot needs no words."""
    if account is None or not account.has_kitty:
        return ""
    figures = ("stakes", "short", "left", "unwon", "to_collect")
    words = {name: format_money(getattr(account, name), event) for name in figures}
    words["rest"] = format_money(abs(account.after_prizes), event)
    said = _about_a_short_pot(account) if account.short else _about_a_full_pot(account)
    if account.to_collect:
        said.append(_("The kitty has %(to_collect)s less until you collect what was handed over."))
    return " ".join(each % words for each in said)


def _about_a_full_pot(account: PotAccount) -> list[str]:
    if account.left:
        said = [_("The pot of %(stakes)s leaves %(left)s for the kitty.")]
    else:
        said = [_("The pot of %(stakes)s pays the prizes exactly.")]
    if account.unwon:
        said.append(_("The kitty keeps the %(unwon)s that nobody won, unless you give it out."))
    return said


def _about_a_short_pot(account: PotAccount) -> list[str]:
    """Return sentences on a pot that cannot pay every prize, though it may pay those won."""
    if not account.unwon:
        return [_("The pot of %(stakes)s is %(short)s short of the prizes.")]
    if account.overspent:
        first = _("The pot of %(stakes)s is %(rest)s short of the prizes that were won.")
    elif account.after_prizes:
        first = _("The pot of %(stakes)s pays the winners, and leaves %(rest)s for the kitty.")
    else:
        first = _("The pot of %(stakes)s pays the winners exactly.")
    return [first, _("If you give out the %(unwon)s that nobody won, it will be %(short)s short.")]


def shortfall_ahead(event: Event, players: int) -> str:
    """Return a warning if the stakes of this many players would not pay the fixed amounts."""
    prize_list = House.of(event).prizes
    if not (pot := prize_list.pot(players, seed="")).short:
        return ""
    text = ngettext(
        "With %(count)s player, the pot of %(stakes)s is %(short)s short of the prizes.",
        "With %(count)s players, the pot of %(stakes)s is %(short)s short of the prizes.",
        players,
    )
    money = {name: format_money(getattr(pot, name), event) for name in ("stakes", "short")}
    if any(prize.share for prize in prize_list.prizes):
        outcome = _("The fixed amounts stand, and the shares get nothing.")
    else:
        outcome = _("The amounts stand unless you change them.")
    return " ".join([text % {"count": players, **money}, outcome])
