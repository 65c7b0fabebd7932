"""Finding the player behind a name."""

from core.players.models import Player
from core.players.names import key_of
from core.venues.models import Venue


def player_for(venue: Venue, name: str, email: str = "") -> Player:
    """The same name and address are one player. A name alone is always a new one."""
    if not email:
        return Player.objects.create(venue=venue, name=name, name_key=key_of(name))
    return Player.objects.get_or_create(
        venue=venue, email=email.lower(), name_key=key_of(name), defaults={"name": name}
    )[0]


def forget_if_unused(player: Player) -> None:
    """A name that was corrected before anything came of it must not linger as a player."""
    unused = {f"{each.name}__isnull": True for each in Player._meta.related_objects}
    Player.objects.filter(pk=player.pk, **unused).delete()
