"""Suggest pairs who may be one person. Whether they are is for an admin to say."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.utils.translation import gettext as _

from bookings.reservations.models import Ticket
from core.players.likeness import likeness_of, words_in
from core.players.models import Player
from league.leagues.models import League
from league.people.directory import Person
from league.people.identity import is_disowned
from league.people.models import Claim

MOST_SUGGESTED = 50
MOST_COMPARED = 60  # Of those who share a first name, a last name or an account.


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
    disowned = Player.objects.filter(is_disowned(), venue__in=venues).values_list("pk", flat=True)
    owner_of = dict.fromkeys(disowned, "") | claimed
    unnamed = set(
        Ticket.objects.filter(unnamed=True, player__venue__in=venues).values_list(
            "player", flat=True
        )
    )
    apart = {frozenset(pair) for pair in league.distinct.values_list("one", "other")}
    owners = {
        each: {owner_of.get(one.pk, one.email) for one in each.players} - {""} for each in roll
    }
    groups = defaultdict(list)
    for person in roll:
        words = [] if person.player.pk in unnamed else _words(person)
        for key in {*words[:1], *words[-1:], *owners[person]}:
            groups[key].append(person)
    pairs = {pair for group in groups.values() for pair in _pairs(group)}
    found = []
    for keep, other in (sorted(pair, key=_fullest_first) for pair in pairs):
        if keep.nights.keys() & other.nights.keys() or {keep.player.pk, other.player.pk} in apart:
            continue
        has_claimed = any(each.pk in claimed for each in (*keep.players, *other.players))
        if likeness := _likeness(keep, other, bool(owners[keep] & owners[other]), has_claimed):
            found.append(Suggestion(keep, other, *likeness))
    found.sort(
        key=lambda each: (-each.weight, each.keep.player.name_key, each.other.player.created_at)
    )
    return found[:MOST_SUGGESTED]


def _pairs(group: list[Person]) -> Iterator[frozenset[Person]]:
    """Yield the pairs to compare in a group.

    A large group is in the order of its names, so only those near each other are paired.
    """
    for start in range(0, len(group), MOST_COMPARED // 2):
        yield from map(frozenset, combinations(group[start : start + MOST_COMPARED], 2))


def _words(person: Person) -> list[str]:
    return words_in(person.player.name)


def _fullest_first(person: Person) -> tuple[int, int, float]:
    whole_words = sum(len(word) > 1 for word in _words(person))
    return -whole_words, -len(person.nights), person.player.created_at.timestamp()


def _likeness(
    keep: Person, other: Person, one_owner: bool, claimed: bool
) -> tuple[int, str] | None:
    """Return how alike two people are and why, or None if they are not alike."""
    hers, others = _words(keep), _words(other)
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
