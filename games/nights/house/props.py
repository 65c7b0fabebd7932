"""Lists a house's props: the tokens that go to whoever got the latest of some roll."""

from typing import NamedTuple

from bookings.events.models import Event
from games.nights.house import House
from games.rules.named_rolls import TRIPLE_KINDS, TRIPLES
from games.rules.presets import Customs
from games.rules.prizes import PrizeList

BUNCOS = "buncos"


class HouseProp(NamedTuple):
    name: str
    of: str  # The roll that it follows, as a prize names it.


def props_of(customs: Customs, prize_list: PrizeList | None = None) -> list[HouseProp]:
    """Return each of a house's props once, with the one that follows buncos first.

    One thing cannot follow two rolls, so the first prize that names a prop says what it follows.
    """
    prizes = prize_list.prizes if prize_list else ()
    named = [HouseProp(each.prop, each.about) for each in prizes if each.prop]
    props: dict[str, HouseProp] = {}
    for prop in [*named, HouseProp(customs.prop, BUNCOS)]:
        if prop.name:
            props.setdefault(prop.name.casefold(), prop)
    return sorted(props.values(), key=lambda prop: prop.of != BUNCOS)


def prop_names_at(event: Event) -> list[str]:
    """Return the name of each prop that an event's house has."""
    house = House.of(event)
    return [each.name for each in props_of(house.customs, house.prizes)]


def kinds_in(of: str) -> tuple[str, ...]:
    """Return the counts on a card that make up a kind of roll. Only triples have several."""
    return TRIPLE_KINDS if of == TRIPLES else (of,)
