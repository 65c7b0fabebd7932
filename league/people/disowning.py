"""Show who is under an account's address, and let her say which of them are someone else."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.players.models import Player
from core.refusal import Invalid, Refused
from games.nights.models import Card, Night
from league.people.claiming import announce_claims
from league.people.identity import others_under_her_address, players_of
from league.people.models import Claim


@dataclass(frozen=True, slots=True)
class Name:
    """A name stands for the players of one spelling who came to an account by address or merge."""

    players: list[Player]
    nights: int
    is_her: bool

    @property
    def id(self) -> UUID:
        return self.players[0].pk

    @property
    def name(self) -> str:
        return self.players[0].name

    @property
    def venues(self) -> str:
        return ", ".join(sorted({each.venue.name for each in self.players}))


def names_under(user: User) -> list[Name]:
    """Return the names that count as hers, and then those that she has said are not.

    Players that she claimed are not among them, since she can give a claim up.
    """
    hers = {each.pk for each in players_of(user, in_any_league=True)}
    disowned = Q(pk__in=others_under_her_address(user)) | Q(pk__in=user.not_me.values("player"))
    players = Player.objects.filter(Q(pk__in=hers) | disowned, is_erased=False).exclude(
        claim__user=user
    )
    groups = defaultdict(list)
    for each in players.select_related("venue").order_by("created_at", "pk"):
        groups[each.pk in hers, each.name_key].append(each)
    cards = Card.objects.filter(entrant__night__status=Night.Status.FINISHED)
    names = [
        Name(group, cards.filter(entrant__player__in=group).count(), is_her)
        for (is_her, _key), group in groups.items()
    ]
    return sorted(names, key=lambda each: not each.is_her)


@transaction.atomic
def say_whether_hers(user: User, player_id: UUID, is_her: bool) -> Name:
    """Take a name out of her history, download and erasure, or put it back. Return that name."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    found = (each for each in names_under(user) if player_id in {one.pk for one in each.players})
    if not (name := next(found, None)):
        raise Invalid("player", _("That name is not under your address."))
    if name.is_her == is_her:
        return name
    if not is_her:
        for player in name.players:
            user.not_me.get_or_create(player=player)
        user.claims.filter(counts_as__in=name.players).update(counts_as=None)
    elif Claim.objects.filter(player__in=name.players).exists():
        raise Refused("claimed", _("Someone else has claimed those nights. Ask the venue’s staff."))
    else:
        user.not_me.filter(player__in=name.players).delete()
    for venue in {each.venue for each in name.players}:
        announce_claims(venue)
    return Name(name.players, name.nights, is_her)
