"""Declares the shape of the state that a night's pages are sent.

mypy checks the Python that builds it. `make format` writes the same shape to the pad's
`state.d.ts`, against which `make lint` checks the pad's scripts.
"""

from typing import Any, NotRequired, TypedDict

Json = dict[str, Any]


class Clock(TypedDict):
    """What the room is counting down to. Times are in seconds since 1970."""

    label: str
    until: float
    now: float


class NightState(TypedDict):
    """What every table shares."""

    status: str
    round: int
    round_id: str | None
    rounds: int
    target: int | None
    started: bool
    bell: bool
    clock: Clock | None
    night_version: int
    layout: int


class Named(TypedDict):
    name: str


class TableState(NightState):
    """One table's figures. It holds no key, because the big screen is sent it too."""

    number: int
    version: int
    seats: list[Named | None]
    score: list[int]
    way: str | None
    phase: str
    winner: int | None
    done: bool


class TableLinks(TypedDict):
    """What only the holder of a table's key may know. A practice round has no stream."""

    key: str
    code: str
    url: str
    stream_url: str | None
    entries_url: str


class Prompt(TypedDict):
    headline: str
    detail: str


class StartPrompt(Prompt):
    can_start: bool


class GoalPrompt(Prompt):
    goal: int


class Stage(Prompt):
    """What the pad says and accepts. `untouched` has a prompt for each way of scoring."""

    phase: str
    winner: int | None
    takes_tallies: bool
    takes_rolls: bool
    takes_totals: bool
    untouched: dict[str, Prompt]


class Effect(TypedDict, total=False):
    """What a tally does to its team's score."""

    team: int
    points: int
    resets: bool


class LabeledEffect(Effect):
    label: str


class KeyTap(LabeledEffect):
    """One thing that a key can send. `entry` names its team or its seat."""

    entry: dict[str, int]
    who: str | None


class Key(TypedDict):
    """A button. One with several `taps` must ask who rolled."""

    score: str
    word: str
    taps: list[KeyTap]


class PadEntry(LabeledEffect):
    id: str
    can_undo: bool
    dice: tuple[int, ...] | None


class PadTeam(TypedDict):
    names: list[str]
    label: str


class Keeper(TypedDict):
    phone: str
    text: str


class Cheer(TypedDict):
    id: str
    word: str
    name: str


class Pad(TypedDict):
    """All that a pad shows. `at_bell` takes the place of `stage` when the bell rings."""

    teams: list[PadTeam]
    stage: Stage
    at_bell: Stage
    before_start: StartPrompt
    at_goal: GoalPrompt | None
    has_score: bool
    keys: list[list[Key]]
    chairs: list[str]
    keeper: Keeper | None
    cheer: Cheer | None
    entries: list[PadEntry]


class TableMessage(TableState):
    """A stream's `table` event."""

    pad: Pad


class PadExtras(TypedDict):
    """What depends on how the pad was opened: from a table card, or from a player's ticket."""

    moves: NotRequired[list[str]]
    where: NotRequired[str]
    seat: NotRequired[int]


class PracticeExtras(PadExtras):
    """A practice round's taps go to an address of their own."""

    entries_url: str
    stream_url: None


class FullTable(TableMessage, TableLinks):
    """The answer to a tap."""


class PadState(FullTable, PadExtras):
    """The whole state of a pad's page."""
