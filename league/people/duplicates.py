"""Suggest pairs who may be one person. Whether they are is for an admin to say."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from bookings.reservations.models import Ticket
from core.players.likeness import could_be_alike, letter_bits, likeness_of, words_in
from core.players.models import Player
from league.leagues.models import League
from league.people.directory import Person
from league.people.identity import is_disowned
from league.people.models import Claim, NotMe

MOST_SUGGESTED = 50
MOST_COMPARED = 60  # Each is compared with this many others who share her account.
MOST_PAIRS = 250_000  # For one word. That compares every pair among 500 who share it.


@dataclass(frozen=True, slots=True)
class Suggestion:
    keep: Person
    other: Person
    weight: int
    why: str


def likely_duplicates(league: League, roll: Sequence[Person]) -> list[Suggestion]:
    """Return the pairs in the directory who may be one person, the likeliest first."""
    venues = league.venues()
    claims = Claim.objects.filter(venue__in=venues).exclude(player=None)
    claimed = dict(claims.values_list("player", "user__email"))
    addresses = NotMe.objects.exclude(player__email="").values("player__email")
    theirs = Player.objects.filter(is_disowned(), venue__in=venues, email__in=addresses)
    owner_of = dict.fromkeys(theirs.values_list("pk", flat=True), "") | claimed
    unnamed = set(
        Ticket.objects.filter(unnamed=True, player__venue__in=venues).values_list(
            "player", flat=True
        )
    )
    apart = {frozenset(pair) for pair in league.distinct.values_list("one", "other")}
    names = [
        _Named.of(each, {owner_of.get(one.pk, one.email) for one in each.players} - {""})
        for each in roll
    ]
    found = []
    for pair in _pairs_worth_comparing(names, unnamed):
        hers, others = sorted(pair, key=_fullest_first)
        keep, other = hers.person, others.person
        if keep.nights.keys() & other.nights.keys() or {keep.player.pk, other.player.pk} in apart:
            continue
        has_claimed = any(each.pk in claimed for each in (*keep.players, *other.players))
        one_owner = bool(hers.owners & others.owners)
        if likeness := _likeness(hers.words, others.words, one_owner, has_claimed):
            found.append(Suggestion(keep, other, *likeness))
    found.sort(
        key=lambda each: (-each.weight, each.keep.player.name_key, each.other.player.created_at)
    )
    return found[:MOST_SUGGESTED]


@dataclass(frozen=True, slots=True, eq=False)
class _Named:
    """This is a person with all that comparing her needs, worked out once."""

    person: Person
    owners: set[str]
    words: list[str]
    letters: int

    @classmethod
    def of(cls, person: Person, owners: set[str]) -> "_Named":
        words = words_in(person.player.name)
        return cls(person, owners, words, letter_bits(words))


def _pairs_worth_comparing(
    names: Sequence[_Named], unnamed: Collection[UUID]
) -> set[tuple[_Named, _Named]]:
    """Return the pairs who share an owner, or share a word and may be alike in the rest."""
    by_word, by_owner = defaultdict(list), defaultdict(list)
    for each in names:
        words = [] if each.person.player.pk in unnamed else each.words
        # A numbered name, such as "Player 12", is alike only to the very same name.
        is_numbered = words and words[-1].isdigit()
        for word in {" ".join(words)} if is_numbered else {*words[:1], *words[-1:]}:
            by_word[word].append(each)
        for owner in each.owners:
            by_owner[owner].append(each)
    return {pair for group in by_owner.values() for pair in _pairs(group, MOST_COMPARED)} | {
        (one, other)
        for group in by_word.values()
        for one, other in _pairs(group, MOST_PAIRS // len(group))
        if could_be_alike(one.words, other.words, one.letters, other.letters)
    }


def _pairs(group: list[_Named], reach: int) -> Iterator[tuple[_Named, _Named]]:
    """Pair each of a group, which is in the order of its names, with the next `reach` of them."""
    for at, one in enumerate(group, 1):
        yield from ((one, other) for other in group[at : at + reach])


def _fullest_first(named: _Named) -> tuple[int, int, float]:
    whole_words = sum(len(word) > 1 for word in named.words)
    return -whole_words, -len(named.person.nights), named.person.player.created_at.timestamp()


def _likeness(
    hers: list[str], others: list[str], one_owner: bool, claimed: bool
) -> tuple[int, str] | None:
    """Return how alike two people are and why, or None if they are not alike."""
    if one_owner and claimed:
        return 5, _("She says that both are her")
    likeness = likeness_of(hers, others)
    is_in_full = len(others) > 1 and bool(hers) and not (hers[-1].isdigit() or others[-1].isdigit())
    if (
        not likeness
        and one_owner
        and is_in_full
        and (hers[0] == others[0] or hers[-1] == others[-1])
    ):
        return 2, _("Booked with the same email")
    return likeness
