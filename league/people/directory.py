"""List everyone who has played in a league, as its admins may see them."""

from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from django.db.models import QuerySet

from core.players.models import Player
from games.nights.models import Entrant
from league.leagues.models import League
from league.people.identity import people_in


@dataclass(slots=True, eq=False)
class Person:
    """A person is one or more players who are the same human, with the nights that they played."""

    player: Player  # The player whose name she goes by.
    players: list[Player] = field(default_factory=list)
    nights: dict[UUID, date] = field(default_factory=dict)

    @property
    def night_count(self) -> int:
        return len(self.nights)

    @property
    def last_night(self) -> date:
        return max(self.nights.values())

    @property
    def venues(self) -> str:
        return ", ".join(sorted({each.venue.name for each in self.players}))


def players_in(league: League) -> QuerySet[Player]:
    """Return those who have played at the league's venues.

    Someone who has only booked is the venue's business.
    """
    played = Entrant.objects.filter(night__event__venue__in=league.venues()).values("player")
    return Player.objects.filter(pk__in=played, is_erased=False).select_related("venue")


def directory_of(league: League) -> list[Person]:
    """Return everyone who has played in the league, by name, with merged players as one person."""
    people, players = people_in(league), {each.pk: each for each in players_in(league)}
    persons: dict[UUID, Person] = {}
    for player in players.values():
        goes_by = people.of(player.pk)
        persons.setdefault(goes_by, Person(players.get(goes_by, player))).players.append(player)
    entrants = Entrant.objects.filter(night__event__venue__in=league.venues())
    for pk, night, day in entrants.values_list("player", "night", "night__played_on"):
        if pk in players and day:
            persons[people.of(pk)].nights[night] = day
    played = (each for each in persons.values() if each.nights)
    return sorted(played, key=lambda each: (each.player.name_key, each.player.created_at))
