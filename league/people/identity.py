"""Work out which players are one person."""

from collections.abc import Collection, Iterable, Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.players.models import Player
from core.venues.models import Venue
from league.leagues.models import League
from league.people.models import Claim, Merge, NotMe


class People:
    """This groups players into people. Each person goes by one of her players."""

    def __init__(self, pairs: Iterable[tuple[UUID, UUID]]) -> None:
        self._towards: dict[UUID, UUID] = {}
        for keep, other in pairs:
            if self.of(keep) != self.of(other):
                self._towards[self.of(other)] = self.of(keep)

    def of(self, player: UUID) -> UUID:
        """Return the player that this player's person goes by."""
        while player in self._towards:
            player = self._towards[player]
        return player

    def players(self, player: UUID) -> set[UUID]:
        """Return all the players who are the same person as this one."""
        person = self.of(player)
        return {person, *(each for each in self._towards if self.of(each) == person)}


def people_in(league: League) -> People:
    """Group a league's players by its merges, its venues' merges, name and address, and claims."""
    venues = list(league.venues().values_list("pk", flat=True))
    merges = Merge.objects.filter(
        Q(league=league) | Q(league__is_house=True), keep__venue__in=venues, other__venue__in=venues
    )
    alike = (
        same_name_and_address(Player.objects.filter(venue__in=venues)) if len(venues) > 1 else ()
    )
    return People([*alike, *_pairs(merges), *joined_by_claims(venues)])


def people_at(venues: Iterable[Venue | UUID]) -> People:
    """Group the players of these venues by the venues' own merges alone."""
    return People(_house_merges(venues))


def people_known_to(venue: Venue) -> People:
    """Group a venue's players as its own standings do, by its merges and by approved claims."""
    return People([*_house_merges([venue]), *joined_by_claims([venue.pk])])


def _house_merges(venues: Iterable[Venue | UUID]) -> list[tuple[UUID, UUID]]:
    return _pairs(Merge.objects.filter(league__is_house=True, league__venue__in=list(venues)))


def same_name_and_address(players: QuerySet[Player]) -> Iterator[tuple[UUID, UUID]]:
    """Yield pairs of players with the same name and address, the earliest of them first.

    At different venues, as at one, these are the same person, and she goes by the earliest.
    """
    first: dict[tuple[str, str], UUID] = {}
    rows = players.exclude(email="").order_by("created_at", "pk")
    for pk, email, name in rows.values_list("pk", "email", "name_key"):
        if first.setdefault((email, name), pk) != pk:
            yield first[email, name], pk


def joined_by_claims(venues: Collection[UUID]) -> list[tuple[UUID, UUID]]:
    """Return the pairs of players at these venues that approved claims make one person.

    A claimed player counts as if she had booked with the claimer's address, so it joins her to
    those of the same name. Joining two names takes the word of staff.
    """
    claims = Claim.objects.filter(player__venue__in=venues)
    booked = Player.objects.filter(
        ~is_disowned(), venue__in=venues, email__in=claims.values("user__email")
    )
    rows = booked.order_by("-created_at", "-pk").values_list("pk", "email", "name_key")
    first = {(email, name): pk for pk, email, name in rows}
    pairs = []
    for pk, email, name, counts_as in claims.order_by("player__created_at", "player").values_list(
        "player", "user__email", "player__name_key", "counts_as"
    ):
        pairs += [(keep, pk) for keep in (counts_as, first.setdefault((email, name), pk)) if keep]
    return [(keep, other) for keep, other in pairs if keep != other]


def is_disowned() -> Exists:
    """Return a filter for the players of whom their address's owner said, "That is not me"."""
    said = NotMe.objects.exclude(player__email="")
    return Exists(
        said.filter(player__email=OuterRef("email"), player__name_key=OuterRef("name_key"))
    )


def others_under_her_address(user: User) -> QuerySet[Player]:
    """Return the players who have one of the user's addresses, but who she says are not her."""
    return Player.objects.filter(is_disowned(), email__in=proved_addresses(user))


def own_players(user: User) -> QuerySet[Player]:
    """Return the players with an address that the user has proved, and those that she claimed.

    Those who she says are someone else are left out.
    """
    claimed = user.claims.exclude(player=None).values("player")
    by_address = Q(~is_disowned(), email__in=proved_addresses(user))
    return Player.objects.filter(by_address | Q(pk__in=claimed))


def players_of(user: User, *, in_any_league: bool = False) -> list[Player]:
    """Return the user's own players, and those merged with them that are nobody else's.

    A merge can be a mistake, so it never gives her another person's player.
    """
    own = dict(own_players(user).values_list("pk", "venue"))
    people = people_at(set(own.values()))
    if in_any_league:
        shared = League.objects.filter(joinings__venue__in=set(own.values()))
        people = People(_pairs(Merge.objects.filter(league__in=shared)))
    merged = {each for pk in own for each in people.players(pk)}
    unowned = Q(email="", claim=None, is_erased=False) & ~Q(pk__in=user.not_me.values("player"))
    hers = Q(pk__in=own) | (Q(pk__in=merged) & unowned)
    return list(Player.objects.filter(hers).order_by("created_at"))


def _pairs(merges: QuerySet[Merge]) -> list[tuple[UUID, UUID]]:
    return list(merges.order_by("at", "pk").values_list("keep", "other"))
