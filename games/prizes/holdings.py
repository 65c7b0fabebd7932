"""Works out, from shares and payouts, what each player has of each prize and what is owed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from uuid import UUID

from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.players.models import Player
from games.nights.house import House
from games.nights.models import Entrant
from games.prizes.models import Award, Payout, Share
from games.prizes.wording import award_name
from games.rules.prizes import Prize

PrizeKey = tuple[int | None, str, str, int]  # Its position, if it has one, and what it is for.


@dataclass
class Holding:
    """Sets what one player has been handed of one prize against what she has won of it.

    She has no `share` if the prize is no longer hers, and no `award` if the night was reopened.
    """

    event: Event
    position: int
    category: str
    player_id: UUID | None
    name: str
    award: Award | None = None
    share: Share | None = None
    payouts: list[Payout] = field(default_factory=list)
    is_withdrawn: bool = False  # The night's rules no longer have its prize.

    @property
    def prize_name(self) -> str:
        return award_name(self.award or self.payouts[-1])

    @property
    def won(self) -> int:
        return (self.share and self.share.amount) or 0

    @property
    def paid(self) -> int:
        """Return the money that she has of it."""
        return -sum(each.amount for each in self.payouts)

    @property
    def has_gift(self) -> bool:
        return sum(each.gifts for each in self.payouts) < 0

    @property
    def handed_over(self) -> bool:
        """Return whether she has the gift or any of the money, whoever has won it by now."""
        return self.paid > 0 or self.has_gift

    @property
    def to_pay(self) -> int:
        return max(self.won - self.paid, 0)

    @property
    def to_collect(self) -> int:
        return max(self.paid - self.won, 0)

    @property
    def wins_gift(self) -> bool:
        """Return whether her share is a gift, or has one beside its money."""
        if self.share is None or self.award is None:
            return False
        # A share of nothing can be ticked off like a gift, unless she has money of it to give back.
        return self.award.amount is None or bool(self.award.gift) or not (self.won or self.paid)

    @property
    def is_owed_gift(self) -> bool:
        return self.wins_gift and not self.has_gift

    @property
    def is_owed(self) -> bool:
        """Return whether she has yet to get some of her share."""
        return bool(self.to_pay) or self.is_owed_gift

    @property
    def owes_gift(self) -> bool:
        return self.has_gift and not self.wins_gift

    @property
    def owes(self) -> bool:
        """Return whether she has something that she has not won."""
        return bool(self.to_collect) or self.owes_gift

    @property
    def differs(self) -> bool:
        """Return whether she was handed something, and it is not what she has won."""
        return self.handed_over and (self.is_owed or self.owes)

    @property
    def is_to_settle_now(self) -> bool:
        """Return whether there is a difference to settle. A winner in doubt is paid no more yet."""
        in_doubt = self.award is not None and self.award.winner_is_in_doubt
        return self.differs and (self.owes or not in_doubt)

    @property
    def standing(self) -> list[Payout]:
        """Return the payouts that are not undone and are not undos, oldest first."""
        undone = {each.undoes_id for each in self.payouts}
        return [each for each in self.payouts if not each.undoes_id and each.pk not in undone]

    @property
    def latest(self) -> Payout | None:
        """Return the payout that can be undone."""
        return next(reversed(self.standing), None)

    @property
    def was_paid_at_once(self) -> bool:
        """Return whether one payout gave her exactly her share."""
        return len(self.standing) == 1 and not self.differs

    @property
    def mark(self) -> str:
        """Return a text that changes with it. A button sends it back to say what she saw."""
        return f"{len(self.payouts)}/{self.won if self.share else ''}"


def prize_key(of: Award | Payout) -> PrizeKey:
    """Return what makes a prize the same one after a reopened night. Its title may change."""
    return of.position, *_purpose(of.prize)


def _purpose(prize: Prize) -> tuple[str, str, int]:
    return prize.kind, prize.about, prize.place


def _key_in(prizes: Sequence[Prize], payout: Payout) -> PrizeKey:
    """Return the key that a payout's prize has in this list, where it may have moved or gone."""
    was = payout.prize
    alike = [at for at, each in enumerate(prizes) if _purpose(each) == _purpose(was)]
    alike.sort(key=lambda at: (at != payout.position, prizes[at].title != was.title))
    return next(iter(alike), None), *_purpose(was)


def holdings_at(event: Event, awards: Iterable[Award]) -> list[Holding]:
    """Return a holding for each share of these awards, and for anyone else who has had a payout.

    They are in the order of their prizes, with winners first.
    """
    return sort_into_holdings(event, awards, payouts_at([event]))


def payouts_at(events: Iterable[Event]) -> list[Payout]:
    return list(Payout.objects.filter(event__in=events).select_related("player", "by"))


def sort_into_holdings(
    event: Event, awards: Iterable[Award], payouts: Iterable[Payout]
) -> list[Holding]:
    """Do `holdings_at` with payouts that are already loaded."""
    by_prize = {prize_key(award): award for award in awards}
    listed = cache(lambda: House.of(event).prizes.prizes)
    found: dict[tuple[PrizeKey, UUID | None], Holding] = {}
    for prize, award in by_prize.items():
        for share in award.shares.all():
            player_id, name = share.entrant.player_id, share.entrant.name
            found[prize, player_id] = Holding(
                event, award.position, str(award.category), player_id, name, award, share
            )
    for payout in payouts:
        if (prize := prize_key(payout)) not in by_prize:
            prize = _key_in(listed(), payout)
        key = (prize, payout.player_id)
        if key not in found:
            name, its_award = _name(event, payout.player), by_prize.get(prize)
            found[key] = Holding(
                event, payout.position, payout.category, payout.player_id, name, its_award
            )
            found[key].is_withdrawn = prize[0] is None
        found[key].payouts.append(payout)
    return sorted(found.values(), key=lambda each: each.position)


def holdings_of(award: Award) -> list[Holding]:
    """Return the holdings of one award."""
    return [each for each in holdings_at(award.event, [award]) if each.award]


def _name(event: Event, player: Player | None) -> str:
    if player is None:
        return _("Former player")
    entrants = Entrant.objects.filter(night=event.pk, player=player)
    return entrants.values_list("name", flat=True).first() or player.name
