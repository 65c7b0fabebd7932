"""Find the player behind a name."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from core.compiled import compiled, insert
from core.players.models import Player
from core.players.names import name_key
from core.venues.models import Venue


def player_for(venue: Venue, name: str, email: str = "") -> Player:
    """Return the player with this name and address, creating her if needed.

    A name with no address always makes a new player.
    """
    return known_player(venue.pk, name, email) or add_player(venue, name, email)


def add_player(venue: Venue, name: str, email: str = "") -> Player:
    """Create a player whom `known_player` has not found, and return her."""
    new = Player(venue=venue, email=email.lower(), name=name, name_key=name_key(name))
    # She may be booking another of the venue's nights at this very moment.
    is_new = insert(new, unless_there=True)
    return new if is_new else _by_address.get(venue.pk, new.email, new.name_key)


def known_player(venue_id: UUID, name: str, email: str) -> Player | None:
    """Return the venue's player with this name and address, if there is one."""
    return _by_address.first(venue_id, email.lower(), name_key(name)) if email else None


@compiled
def _by_address(venue_id: UUID, email: str, name_key: str) -> QuerySet[Player]:
    return Player.objects.filter(venue=venue_id, email=email, name_key=name_key).exclude(email="")


def forget_if_unused(player: Player) -> None:
    """Delete the player if nothing refers to her.

    A name that was corrected before anything came of it must not linger as a player.
    """
    unused = {f"{each.name}__isnull": True for each in Player._meta.related_objects}
    Player.objects.filter(pk=player.pk, **unused).delete()


def known_by_name(venue: Venue) -> QuerySet[Player]:
    """Return the players whom staff may mean when they type a name."""
    return venue.players.filter(is_duplicate=False, is_erased=False).exclude(tickets__unnamed=True)


def merged_by_name(venue: Venue) -> QuerySet[Player]:
    """Return the merged players whose names no other player has, such as a maiden name.

    Whatever such a record wins counts for the player whom it was merged into.
    """
    merged = venue.players.filter(is_duplicate=True, is_erased=False).exclude(tickets__unnamed=True)
    return merged.exclude(name_key__in=known_by_name(venue).values("name_key"))


def players_for_names(venue: Venue, names: Iterable[str]) -> list[Player]:
    """Return a new player for each typed name, unless staff have merged that name into someone."""
    merged = {key: each for key, each in regulars_by_name(venue).items() if each.is_duplicate}
    return [
        merged.pop(key) if (key := name_key(name)) in merged else add_player(venue, name)
        for name in names
    ]


def regulars_by_name(venue: Venue) -> dict[str, Player]:
    """Return the venue's players by `name_key`, leaving out any name that two of them share."""
    players = [*known_by_name(venue).order_by("name_key"), *merged_by_name(venue)]
    bearers = Counter(each.name_key for each in players)
    return {each.name_key: each for each in players if bearers[each.name_key] == 1}
