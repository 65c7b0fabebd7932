"""Work out who won a season's finals, and whether that has changed since the season closed."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from core.players.models import Player
from games.nights.models import Card, Entrant, Night
from league.seasons.models import Season
from league.seasons.ranking import Figures, placings

Winners = dict[str, list[str]]  # The ids of each finals night's winners, by the night's id.


@dataclass(frozen=True, slots=True)
class FinalsChange:
    """This says whom the hall of fame has as a finals night's winners, and whom its cards name."""

    night: Night
    before: list[Player]
    after: list[Player]

    @property
    def names_before(self) -> str:
        return ", ".join(each.name for each in self.before)

    @property
    def names_after(self) -> str:
        return ", ".join(each.name for each in self.after)


def winners_by_the_cards(season: Season) -> Winners:
    """Return the winners of each finals night that has ended, the earliest night first."""
    cards = Card.objects.filter(
        entrant__night__event__in=season.finals_nights(),
        entrant__night__status=Night.Status.FINISHED,
    ).order_by("entrant__night__event__starts_at", "entrant__night")
    nights = defaultdict(list)
    for night, player, *figures in cards.values_list(
        "entrant__night", "entrant__player", *Figures._fields
    ):
        nights[str(night)].append((str(player), Figures(*figures)))
    return {
        night: sorted(who for who, (place, _card) in placings(theirs).items() if place == 1)
        for night, theirs in nights.items()
    }


def corrected(season: Season, winners: Winners) -> Winners:
    """Return those of `winners` that differ from what the closed season has kept."""
    return {
        night: now for night, now in winners.items() if season.finals_winners.get(night, now) != now
    }


def finals_changes(season: Season, winners: Winners) -> list[FinalsChange]:
    return [
        FinalsChange(
            Night.objects.get(pk=UUID(night)), _players(season.finals_winners[night]), _players(now)
        )
        for night, now in corrected(season, winners).items()
    ]


def winners_in_the_hall(season: Season) -> list[str]:
    """Return the public names of the winners of a closed season's finals, as it has kept them."""
    names: dict[UUID, str] = {}
    for night, now in winners_by_the_cards(season).items():
        winners = _players(season.finals_winners.get(night, now))
        entrants = Entrant.objects.filter(night=UUID(night), player__in=winners)
        known_as = dict(entrants.values_list("player", "public_name"))
        names |= {each.pk: known_as.get(each.pk, each.public_name) for each in winners}
    return list(names.values())


def _players(ids: list[str]) -> list[Player]:
    return list(Player.objects.filter(pk__in=ids).order_by("name", "pk"))
