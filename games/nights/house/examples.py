"""Describes ten real groups' houses, from which a hostess can start her own."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from core.ui.money import minor_units
from games.nights.house import House
from games.rules.presets import BAR
from games.rules.prizes import Category, Prize, PrizeList


@dataclass(frozen=True, slots=True)
class Example:
    """Holds what one group does differently from the bar. Its money is in whole units."""

    title: str
    blurb: str
    settings: dict[str, object] = field(default_factory=dict)
    prizes: PrizeList = BAR.prizes
    customs: dict[str, Any] = field(default_factory=dict)

    def house_in(self, currency: str) -> House:
        usual = House.from_preset(BAR, currency)
        return replace(
            usual,
            rules=usual.rules.changed(self.settings),
            customs=replace(usual.customs, **self.customs),
            prizes=self.prizes.times(minor_units(1, currency)),
        )


def example_houses() -> dict[str, Example]:
    """Return each example, in the reader's language, by its key in the editor's address."""
    traveler, run, box_roll = _("Traveler"), _("1-2-3"), _("Box roll")
    draw = Prize(Category.DRAW, empty_handed=True)
    return {
        "traveling_bag": Example(
            _("Traveling bag"),
            _("Everyone pays in for four cash prizes, and one goes to the last to hold the bag."),
            {"named_rolls": [{"name": traveler, "dice": [2, 2, 2]}]},
            PrizeList(
                (
                    Prize(Category.MOST_BUNCOS, amount=25),
                    Prize(Category.MOST_WINS, amount=20),
                    Prize(Category.MOST_LOSSES, amount=15),
                    Prize(Category.LAST, amount=12, of=traveler, prop=_("Traveling bag")),
                ),
                stake=6,
            ),
        ),
        "kitty": Example(
            _("A quarter for the kitty"),
            _("The last bunco takes a flat sum, and a quarter of the rest stays in the kitty."),
            prizes=PrizeList(
                (
                    Prize(Category.LAST_BUNCO, amount=10),
                    Prize(Category.MOST_BUNCOS, share=30),
                    Prize(Category.MOST_WINS, share=20),
                    Prize(Category.MOST_POINTS, share=15),
                    Prize(Category.MOST_LOSSES, share=10),
                ),
                stake=4,
            ),
        ),
        "fuzzy_die": Example(
            _("Wipeouts and draws"),
            _("Triple ones wipe out and take the fuzzy die, and there are eight gifts to win."),
            {"wipeout": True, "named_rolls": [{"name": run, "dice": [1, 2, 3]}]},
            PrizeList(
                (
                    Prize(Category.LAST, of="wipeouts", prop=_("Fuzzy die")),
                    Prize(Category.FIRST, of="buncos"),
                    Prize(Category.LAST_BUNCO),
                    Prize(Category.MOST, of=run),
                    Prize(Category.EVEN_RECORD),
                    *(draw,) * 3,
                )
            ),
        ),
        "head_pairs": Example(
            _("Pairs at the head table"),
            _("Every round is for sixes, and pairs stay together only at the head table."),
            {"targets": [6] * 6, "head_keeps_partners": True},
        ),
        "sixes": Example(
            _("Sixes only"),
            _("Every round is for sixes, and a pair of them is worth 5."),
            {"targets": [6] * 6, "pair_points": 5},
        ),
        "on_points": Example(
            _("All on points"),
            _("The stakes are shared among first, second and last on points."),
            prizes=PrizeList(
                (
                    Prize(Category.MOST_POINTS, share=50),
                    Prize(Category.MOST, share=30, of="points", place=2),
                    Prize(Category.FEWEST, share=20, of="points"),
                ),
                stake=5,
            ),
        ),
        "grab": Example(
            _("Grab the dice"),
            _("After a bunco everyone snatches at the dice, which are worth 2 points each."),
            {"grab_points": 2},
        ),
        "box": Example(
            _("The box"),
            _("A triple chosen for the night takes a box, and tables change every third round."),
            {"move_every": 3, "named_rolls": [{"name": box_roll, "dice": [4, 4, 4]}]},
            PrizeList((*BAR.prizes.prizes, Prize(Category.LAST, of=box_roll, prop=_("Box")))),
        ),
        "white_elephant": Example(
            _("White elephant"),
            _("Any mini takes the elephant, the fuzzy die follows buncos, and wipeouts add up."),
            {"wipeout": True},
            PrizeList(
                (
                    Prize(Category.LAST, of="minis", prop=_("White elephant")),
                    Prize(Category.LAST_BUNCO),
                    Prize(Category.MOST, of="wipeouts"),
                )
            ),
            {"prop": _("Fuzzy die")},
        ),
        "timer": Example(
            _("Against the clock"),
            _("Each round lasts 45 seconds, and only the timer rings the bell."),
            {"bell": "host"},
            customs={"round_seconds": 45},
        ),
    }
