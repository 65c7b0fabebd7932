"""Keeps who holds each prop on the night's row, so that no page or stream need replay a round.

It is a cache, which `claims.py` can always work out again. It names players by id.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypedDict

from games.nights.house import House
from games.nights.house.props import BUNCOS, HouseProp, props_of
from games.nights.models import Entrant, Night, Round
from games.nights.storage.claims import Holding, RoundClaims

MOST_RIVALS = 7  # A hall on paper can have hundreds, and every tap reads the night's row.


class StoredHolding(TypedDict):
    holders: list[int]
    rivals: list[int]
    passed_in: int  # The version in which it was last passed on, and not merely given back.


class HeldProp(NamedTuple):
    """Describes one prop and who has it. The host is asked to choose if it `is_in_doubt`."""

    prop: HouseProp
    holders: list[Entrant]
    rivals: list[Entrant]
    passed_in: int = 0

    @property
    def is_in_doubt(self) -> bool:
        return len(self.holders) + len(self.rivals) > 1


def props_at(night: Night) -> list[HouseProp]:
    """Return the props of a night's house."""
    house = House.stored(night.rules)
    return props_of(house.customs, house.prizes)


def held_props(night: Night) -> list[HeldProp]:
    """Return each of the night's props with its holders. With no props, it makes no query."""
    props, stored = props_at(night), night.holdings
    if missing := {prop.of for prop in props} - stored.keys():  # It began before an upgrade.
        stored = stored | _as_stored(night, _worked_out(night, missing)[0])
    ids = {pk for each in stored.values() for pk in (*each["holders"], *each["rivals"])}
    entrants = list(night.entrants.filter(pk__in=ids).order_by("name")) if ids else []
    return [
        HeldProp(
            prop,
            [each for each in entrants if each.pk in stored[prop.of]["holders"]],
            [each for each in entrants if each.pk in stored[prop.of]["rivals"]],
            stored[prop.of]["passed_in"],
        )
        for prop in props
    ]


def refresh_holdings(night: Night, *, is_a_pass: bool = False) -> None:
    """Work out every prop's holder again, without saving. It needs the exclusive lock."""
    rolls = {prop.of for prop in props_at(night)}
    if rolls != night.holdings.keys():
        night.holdings = {of: each for of, each in night.holdings.items() if of in rolls}
        night.holdings_version += 1
    if rolls:
        _hold(night, _work_out_again(night, rolls), is_a_pass=is_a_pass)


def store_holdings(
    night: Night, rollers: Mapping[str, frozenset[str]], others: Collection[str], *, is_a_pass: bool
) -> bool:
    """Give some props to their `rollers`, and work out the `others`. Return whether any changed.

    Tables share the night's lock, so those that move a prop take turns at the night's row.
    """
    row = Night.objects.filter(pk=night.pk)
    locked = row.select_for_update(no_key=True).values_list("holdings", "holdings_version")
    night.holdings, night.holdings_version = locked.get()
    holdings = {of: Holding(names) for of, names in rollers.items()}
    if not _hold(night, holdings | _work_out_again(night, others), is_a_pass=is_a_pass):
        return False
    row.update(holdings=night.holdings, holdings_version=night.holdings_version)
    return True


def _hold(night: Night, holdings: Mapping[str, Holding], *, is_a_pass: bool) -> bool:
    """Put these holdings on the night, under a new version if any is news. Return whether it is."""
    fresh = _as_stored(night, holdings)
    for of, each in fresh.items():
        before = night.holdings.get(of, {})
        if each["holders"] == before.get("holders"):
            each["passed_in"] = before["passed_in"]
        elif each["holders"] and is_a_pass:
            each["passed_in"] = night.holdings_version + 1
    if night.holdings | fresh == night.holdings:
        return False
    night.holdings = night.holdings | fresh
    night.holdings_version += 1
    return True


def _as_stored(night: Night, holdings: Mapping[str, Holding]) -> dict[str, StoredHolding]:
    names = {name for each in holdings.values() for name in each.holders | each.rivals}
    ids = dict(night.entrants.filter(name__in=names).values_list("name", "pk"))
    return {
        of: {
            "holders": sorted(ids[name] for name in each.holders),
            "rivals": sorted(ids[name] for name in each.rivals)[:MOST_RIVALS],
            "passed_in": 0,
        }
        for of, each in holdings.items()
    }


def _worked_out(
    night: Night, rolls: Collection[str]
) -> tuple[dict[str, Holding], dict[str, Round]]:
    """Return who holds the prop of each roll, and the round that decides each one that is held."""
    holdings, deciding = dict.fromkeys(rolls, Holding()), dict[str, Round]()
    rules = House.stored(night.rules).rules
    rounds = night.rounds.exclude(status=Round.Status.DROPPED).order_by("-number")
    for round_ in rounds if rolls else ():
        claims = RoundClaims(round_, rules)
        for of in holdings.keys() - deciding.keys():
            if (holding := claims.holding(of)).holders:
                holdings[of], deciding[of] = holding, round_
    return holdings, deciding


def _work_out_again(night: Night, rolls: Collection[str]) -> dict[str, Holding]:
    """Return who holds the prop of each roll.

    If the bunco that overtook the host's word has been undone, her word goes back on its round.
    """
    holdings, deciding = _worked_out(night, rolls)
    round_ = deciding.get(BUNCOS)
    if round_ and holdings[BUNCOS].is_named and not round_.last_bunco_named:
        round_.last_bunco = night.entrants.get(name__in=holdings[BUNCOS].holders)
        round_.last_bunco_named = True
        round_.save(update_fields=["last_bunco", "last_bunco_named"])
    return holdings
