"""Lists all that went into a venue's kitty or came out of it. Its balances are sums of these."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count, TextChoices
from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.ui.money import format_money
from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import Card, Night
from games.nights.storage.queries import nights
from games.prizes.holdings import payouts_at, sort_into_holdings
from games.prizes.models import Award, KittyEntry
from games.prizes.pots import PotAccount, account_for, has_kitty


class Origin(TextChoices):
    NIGHT = "night"
    SPENT = "spent"
    ADDED = "added"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Balance:
    amount: int  # In minor units.
    currency: str
    locale: str
    went_in: int = 0
    went_out: int = 0


@dataclass(frozen=True, slots=True)
class KittyLine:
    origin: Origin
    what: str
    amount: int  # In minor units. What goes out is below zero.
    currency: str
    locale: str
    at: datetime
    note: str = ""
    event: UUID | None = None  # For a night's part.
    id: UUID | None = None  # For an entry.
    by: str = ""
    is_undone: bool = False

    @property
    def counts(self) -> bool:
        """Return whether it is neither an undo nor undone."""
        return self.origin is not Origin.UNDO and not self.is_undone

    @property
    def can_undo(self) -> bool:
        return self.id is not None and self.counts


@dataclass(frozen=True, slots=True)
class Kitty:
    venue: Venue
    lines: list[KittyLine]  # Latest first.

    @property
    def balances(self) -> list[Balance]:
        """Return a balance for the venue's currency, and then one for each other that was used."""
        went_in, went_out = Counter[str](), Counter[str]()
        for line in self.lines:
            if line.counts:
                (went_in if line.amount > 0 else went_out)[line.currency] += abs(line.amount)
        others = sorted({*went_in, *went_out} - {self.venue.currency})
        return [
            Balance(
                went_in[each] - went_out[each],
                each,
                self.venue.locale,
                went_in[each],
                went_out[each],
            )
            for each in (self.venue.currency, *others)
        ]

    @property
    def currencies(self) -> list[str]:
        return [each.currency for each in self.balances]


def kitty_of(venue: Venue) -> Kitty:
    """Return a venue's kitty. A night's part follows corrections, and goes if it is reopened."""
    entries = venue.kitty_entries.select_related("by", "undone_by")
    lines = [*_night_lines(venue), *map(entry_line, entries)]
    return Kitty(venue, sorted(lines, key=lambda each: each.at)[::-1])


def entry_line(entry: KittyEntry) -> KittyLine:
    origin = Origin.SPENT if entry.amount < 0 else Origin.ADDED
    return KittyLine(
        Origin.UNDO if entry.undoes_id else origin,
        entry.reason,
        entry.amount,
        entry.currency,
        entry.locale,
        entry.at,
        id=entry.uid,
        by=entry.by.label if entry.by else "",
        is_undone=hasattr(entry, "undone_by"),
    )


def _night_lines(venue: Venue) -> Iterator[KittyLine]:
    staked = nights().filter(
        event__venue=venue, status=Night.Status.FINISHED, rules__prizes__stake__gt=0
    )
    prize_lists = {night: House.stored(night.rules).prizes for night in staked}
    kept = {night: each for night, each in prize_lists.items() if has_kitty(each)}
    if not kept:
        return
    cards = Card.objects.filter(entrant__night__in=staked).values_list("entrant__night")
    players = dict(cards.annotate(Count("pk")))
    awards, payouts = defaultdict(list), defaultdict(list)
    for award in Award.objects.filter(night__in=staked).prefetch_related("shares__entrant"):
        awards[award.night_id].append(award)
    for payout in payouts_at([night.event for night in kept]):
        payouts[payout.event_id].append(payout)
    for night, prize_list in kept.items():
        event = night.event
        holdings = sort_into_holdings(event, awards[night.pk], payouts[night.pk])
        account = account_for(prize_list, players.get(night.pk, 0), awards[night.pk], holdings)
        if account is None or not (account.to_kitty or account.to_collect):
            continue
        yield KittyLine(
            Origin.NIGHT,
            event.title,
            account.to_kitty,
            event.currency,
            venue.locale,
            event.starts_at,
            _note(account, event),
            event.pk,
        )


def _note(account: PotAccount, event: Event) -> str:
    if account.to_collect:
        text = _("A pot of %(stakes)s, less %(prizes)s in prizes and %(to_collect)s to collect")
    else:
        text = _("A pot of %(stakes)s, less %(prizes)s in prizes")
    figures = ("stakes", "prizes", "to_collect")
    return text % {name: format_money(getattr(account, name), event) for name in figures}
