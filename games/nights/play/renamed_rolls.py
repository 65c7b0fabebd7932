"""Follow a named roll to its new name, for taps that waited with no signal while it was changed."""

from collections.abc import Mapping
from dataclasses import replace

from games.nights.play.taps import Tap
from games.rules.entries import NamedTally, Totals
from games.rules.house import HouseRules


def renames(earlier: Mapping[str, str], before: HouseRules, after: HouseRules) -> dict[str, str]:
    """Return each roll's present name by its former ones. A roll is known by its dice."""
    by_dice = {tuple(sorted(each.dice)): each.name for each in after.named_rolls}
    now = {each.name: by_dice.get(tuple(sorted(each.dice))) for each in before.named_rolls}
    now |= {old: now.get(name) for old, name in earlier.items()}
    return {old: new for old, new in now.items() if new and old not in by_dice.values()}


def with_present_names(tap: Tap, renamed: Mapping[str, str]) -> Tap:
    action = tap.action
    if isinstance(action, NamedTally) and action.name in renamed:
        return replace(tap, action=replace(action, name=renamed[action.name]))
    if isinstance(action, Totals) and renamed:
        named = sorted((renamed.get(name, name), counts) for name, counts in action.named)
        return replace(tap, action=replace(action, named=tuple(named)))
    return tap
