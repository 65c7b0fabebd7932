"""Works out who ends a round holding a prop, from its entries and the host's word.

A roll on a phone says when it was made, even if it waited for a signal. Totals, results and late
entries do not, so they take a prop from nobody who has a claim to it in the same round.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from games.nights.house.props import BUNCOS, kinds_in
from games.nights.models import NamedHolder, Round
from games.nights.storage.entries import StoredEntry, load_possible_feats
from games.nights.storage.room import Chair, chairs_at
from games.rules.cards import credited
from games.rules.entries import NONE_EACH, Bell, NamedTally, Result, Roll, Tally, Totals
from games.rules.errors import RuleError
from games.rules.house import HouseRules
from games.rules.table import Table

Gain = tuple[str, int]  # A count on a card, and the seat whose count rose.


class Claim(NamedTuple):
    """Names those whom one entry gave a roll to."""

    entry: StoredEntry
    players: frozenset[str]
    is_in_order: bool  # It came from a phone, which says when it was rolled.


class Holding(NamedTuple):
    """Says who holds a prop. Its `rivals` got the roll too, but nobody knows if before or after."""

    holders: frozenset[str] = frozenset()
    rivals: frozenset[str] = frozenset()
    is_named: bool = False


def gains(before: Table, after: Table, of: str) -> list[Gain]:
    """Return each count of this kind of roll that rose between two states of a table."""
    had, has = before.counts, after.counts
    return [
        (kind, seat)
        for kind in kinds_in(of)
        for seat, count in enumerate(has.get(kind, NONE_EACH), 1)
        if count > had.get(kind, NONE_EACH)[seat - 1]
    ]


def players_credited(
    chairs: Sequence[Chair | None], gained: Iterable[Gain], rules: HouseRules
) -> frozenset[str]:
    """Return the names of those whose cards get these rolls."""
    names = tuple(chair.name if chair else None for chair in chairs)
    return frozenset(filter(None, (credited(names, seat, rules) for _kind, seat in gained)))


def _is_on_paper(stored: StoredEntry) -> bool:
    return isinstance(stored.entry, Totals | Result)


def _latest_roll(claims: Iterable[Claim]) -> tuple[Claim | None, list[frozenset[str]]]:
    """Return the roll on a phone that was made last, and the unordered claims that came after it.

    The claims come latest first. None that came before a roll which did not wait can be later.
    """
    rolls, unordered = list[Claim](), list[Claim]()
    for claim in claims:
        (rolls if claim.is_in_order else unordered).append(claim)
        if claim.is_in_order and not claim.entry.waited:
            break
    latest = max(rolls, key=lambda each: each.entry.made_at, default=None)
    after = latest.entry.pk if latest else 0
    return latest, [each.players for each in unordered if each.entry.pk > after]


class RoundClaims:
    """Reads one round's claims, latest first, and replays only the tables that it must."""

    def __init__(self, round_: Round, rules: HouseRules) -> None:
        self.round, self.rules = round_, rules
        self._blank = Table(rules, rules.target(round_.number), 0)

    def holding(self, of: str) -> Holding:
        """Return who holds a prop by this round alone, which may be nobody."""
        named = self.latest_naming(of)
        holding = Holding(frozenset([named.entrant.name]), is_named=True) if named else Holding()
        if not named and of == BUNCOS and self.round.last_bunco_named and self.round.last_bunco:
            # Release 0.1.0 kept the host's word on the round alone.
            return Holding(frozenset([self.round.last_bunco.name]), is_named=True)
        rolled, unordered = _latest_roll(self.claims_since(named) if named else self.claims(of))
        if rolled:
            holding = Holding(rolled.players)
        if unordered and not holding.holders:
            holding = Holding(unordered.pop())
        return holding._replace(rivals=frozenset().union(*unordered) - holding.holders)

    def by_the_clock(self, of: str, *, last: bool) -> frozenset[str]:
        """Return whom the times of the taps give this round's first or last of a roll to.

        For a last, that is the prop's holders, and their rivals unless the host has named her.
        """
        if last:
            holding = self.holding(of)
            return holding.holders | (frozenset() if holding.is_named else holding.rivals)
        taps = [each for each in self.claims(of) if not _is_on_paper(each.entry)]
        first = min(taps, key=lambda each: (each.entry.made_at, each.entry.pk), default=None)
        return first.players if first else frozenset()

    def latest_naming(self, of: str) -> NamedHolder | None:
        """Return the host's latest word in this round on who got the last of a roll."""
        rows = self.round.named_holders.filter(of=of, is_last=True)
        return rows.select_related("entrant").order_by("pk").last()

    def claims_since(self, named: NamedHolder) -> Iterator[Claim]:
        """Yield the claims that may be later than the host's word, latest first."""
        for each in self.claims(named.of, after=named.after_entry):
            if not (each.entry.waited and named.named_at and each.entry.made_at < named.named_at):
                yield each

    def claims(self, of: str, after: int = 0) -> Iterator[Claim]:
        """Yield the claims of the entries that came after this one, latest first."""
        by_table: dict[int, dict[int, list[Gain]]] = {}
        for each in reversed(self._entries):
            if each.pk <= after:
                return
            if each.table is None or not self._may_claim(each, of):
                continue
            if each.table not in by_table:
                by_table[each.table] = self._gains_at(each.table, of)
            if gained := by_table[each.table].get(each.pk):
                chairs = self._chairs_at(each.table)
                is_in_order = not (each.is_late or _is_on_paper(each))
                if players := players_credited(chairs, gained, self.rules):
                    yield Claim(each, players, is_in_order)

    def _may_claim(self, stored: StoredEntry, of: str) -> bool:
        if not isinstance(stored.entry, Roll | Tally | NamedTally):
            return _is_on_paper(stored)
        return self._blank.outcome_of(stored.entry).goes_on_a_card or (
            self._blank.named_roll_in(stored.entry) == of
        )

    def _gains_at(self, number: int, of: str) -> dict[int, list[Gain]]:
        """Return what each of a table's entries gained, by its id.

        A result gains only what it adds. A roll that it replaced keeps its place in the order,
        for as long as the result leaves the roller with one.
        """
        start = state = self._blank._replace(number=number)
        gained = {}
        for each in sorted([*self._by_table[number], *self._by_table[None]]):
            before = state
            with suppress(RuleError):  # It was replaced, and the bell has moved since.
                if isinstance(each.entry, Bell):
                    state = state.hear_bell()
                else:
                    state = (start if isinstance(each.entry, Result) else state).enter(each.entry)
            gained[each.pk] = gains(before, state, of)
        kept = gains(start, state, of)
        return {pk: [gain for gain in found if gain in kept] for pk, found in gained.items()}

    def _chairs_at(self, number: int) -> list[Chair | None]:
        return self._paper_chairs.get(number) or chairs_at(self.round, [number])[number]

    @cached_property
    def _paper_chairs(self) -> dict[int, list[Chair | None]]:
        """The seats of every table with totals or a result, since all of those may be needed."""
        on_paper = (each for each in self._entries if _is_on_paper(each))
        return chairs_at(self.round, {each.table for each in on_paper if each.table})

    @cached_property
    def _entries(self) -> list[StoredEntry]:
        return load_possible_feats(self.round)

    @cached_property
    def _by_table(self) -> dict[int | None, list[StoredEntry]]:
        by_table = defaultdict(list)
        for each in self._entries:
            by_table[each.table].append(each)
        return by_table
