"""Defines the house rules that a venue starts from, with their words, props and prizes."""

from dataclasses import dataclass

from games.rules import validation
from games.rules.errors import gettext_noop
from games.rules.house import AfterBell, HouseRules, Ringer, Rotation, Tie
from games.rules.prizes import Category, Prize, PrizeList
from games.rules.seating import SEATS, OddNumbers


@dataclass(frozen=True, slots=True)
class Customs:
    """Holds a house's words and habits, none of which affects a score."""

    bunco_word: str = gettext_noop("Bunco")
    mini_word: str = gettext_noop("Mini Bunco")
    prop: str = ""
    shout: bool = True
    sit_out_beyond_tables: int | None = None
    round_seconds: int | None = None  # The timer that each night starts with.
    notes: tuple[str, ...] = ()  # Its own sentences for the rule sheet.

    def __post_init__(self) -> None:
        object.__setattr__(self, "notes", tuple(self.notes))  # JSON gives a list.

    def odd_numbers(self, players: int) -> OddNumbers:
        """Return what this house usually does when the players do not come in fours."""
        tables = self.sit_out_beyond_tables
        if tables is not None and players > tables * SEATS:
            return OddNumbers.SIT_OUT
        return OddNumbers.GHOSTS


@dataclass(frozen=True, slots=True)
class Preset:
    """Holds ready-made house rules. Its money is in whole units of the venue's currency."""

    name: str
    rules: HouseRules
    customs: Customs
    prizes: PrizeList


BAR = Preset(
    "bar",
    HouseRules(mini_keeps_turn=False),
    Customs(),
    PrizeList((Prize(Category.MOST_BUNCOS), Prize(Category.MOST_WINS))),
)
BUNNY = Preset(
    "bunny",
    HouseRules(sets=3, tables_stop_at_goal=True, everyone_rolls=True),
    Customs(gettext_noop("Bunko"), gettext_noop("Birdie"), gettext_noop("Bunny")),
    PrizeList(
        (
            Prize(Category.MOST_BUNCOS, share=40),
            Prize(Category.MOST_WINS, share=30),
            Prize(Category.MOST_LOSSES, share=15),
            Prize(Category.LAST_BUNCO, share=15),
        ),
        stake=5,
    ),
)
TIARA = Preset(
    "tiara",
    HouseRules(sets=3, bell=Ringer.ANY, rotation=Rotation.WINNERS_RING),
    Customs(
        gettext_noop("Bunko"),
        gettext_noop("Three of a kind"),
        gettext_noop("Tiara"),
        shout=False,
        sit_out_beyond_tables=3,
    ),
    PrizeList(
        (
            Prize(Category.MOST_BUNCOS, amount=30),
            Prize(Category.MOST_WINS, amount=25),
            Prize(Category.MOST_LOSSES, amount=5),
        )
    ),
)
TOURNAMENT = Preset(
    "tournament",
    HouseRules(
        sets=4, after_bell=AfterBell.FINISH_TURN, tie=Tie.GO_AROUND, rotation=Rotation.LADDER
    ),
    Customs(prop=gettext_noop("Fuzzy die")),
    PrizeList((Prize(Category.MOST_WINS), Prize(Category.MOST_BUNCOS), Prize(Category.LAST_BUNCO))),
)
PRESETS = {preset.name: preset for preset in (BAR, BUNNY, TIARA, TOURNAMENT)}


def read_rules(value: object) -> tuple[Preset, HouseRules]:
    """Read `{"preset": ..., and any settings that differ}`."""
    settings = dict(validation.mapping("rules", value))
    preset = PRESETS[validation.one_of("preset", settings.pop("preset", None), PRESETS)]
    return preset, preset.rules.changed(settings)


def write_rules(preset: Preset, rules: HouseRules) -> dict[str, object]:
    """Return the preset's name and the settings that differ from it, as JSON."""
    usual = preset.rules.settings()
    differing = {name: value for name, value in rules.settings().items() if value != usual[name]}
    return {"preset": preset.name, **differing}
