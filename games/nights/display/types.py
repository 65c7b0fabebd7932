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


class BellTest(TypedDict):
    """How often the host has tested the bell, and what a page says when she does."""

    count: int
    text: str
    if_silent: str


class NightState(TypedDict):
    """What every table shares."""

    status: str
    round: int
    round_id: str | None
    rounds: int
    table_count: int
    target: int | None
    started: bool
    bell: bool
    clock: Clock | None
    bell_test: BellTest | None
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
    """What a tally does to its team's score, and what each team gains from grabbed dice."""

    team: int
    points: int
    resets: bool
    grab_points: list[int]


class LabeledEffect(Effect):
    label: str


class KeyTap(LabeledEffect):
    """One thing that a key can send. `entry` names its team or its seat, and any named roll."""

    entry: dict[str, int | str]
    who: str | None


class Key(TypedDict):
    """A button. One with several `taps` must ask who rolled. `dice` are what it pictures."""

    score: str
    word: str
    dice: list[int]
    is_bunco: bool
    taps: list[KeyTap]


class GrabChoice(TypedDict):
    """One answer to who grabbed the dice: how many each team got, and what that is worth."""

    grabbed: list[int]
    grab_points: list[int]
    label: str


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


class PropCheer(TypedDict):
    """What a pad says when its table's latest roll has taken a prop."""

    id: str
    text: str


class Onward(TypedDict):
    """The words with which a night's only table goes on, or back. `soon` has `{seconds}` in it."""

    button: str
    soon: str
    back: str | None


class Pad(TypedDict):
    """All that a pad shows. `at_bell` takes the place of `stage` when the bell rings."""

    teams: list[PadTeam]
    stage: Stage
    at_bell: Stage
    before_start: StartPrompt
    at_goal: GoalPrompt | None
    at_bunco: Prompt | None
    before_sending: Prompt
    has_score: bool
    keys: list[list[Key]]
    named_keys: list[Key]
    grabs: list[GrabChoice]
    chairs: list[str]
    keeper: Keeper | None
    cheer: Cheer | None
    prop_cheer: PropCheer | None
    entries: list[PadEntry]
    onward: NotRequired[Onward]


class TableMessage(TableState):
    """A stream's `table` event."""

    pad: Pad


class PadExtras(TypedDict):
    """What depends on how the pad was opened: from a table card or a ticket, and by whom."""

    moves: NotRequired[list[str]]
    where: NotRequired[str]
    seat: NotRequired[int]
    ticket_url: NotRequired[str]
    prizes_url: NotRequired[str]
    console_url: NotRequired[str]


class OwnPadExtras(PadExtras):
    """A pad that was opened from a ticket listens to the ticket's stream."""

    stream_url: str


class PracticeExtras(PadExtras):
    """A practice round's taps go to an address of their own."""

    entries_url: str
    stream_url: None


class FullTable(TableMessage, TableLinks):
    """The answer to a tap."""


class PadState(FullTable, PadExtras):
    """The whole state of a pad's page."""


class Moves(TypedDict):
    """A table stream's `moves` event: where the four of the last round have gone."""

    round_id: str
    moves: list[str]


class Tile(TypedDict):
    """The `table` event of the console's and the big screen's stream."""

    number: int
    version: int
    round_id: str
    score: list[int]
    way: str | None
    phase: str
    winner: int | None
    buncos: int
    cheer: Cheer | None


class PosterLine(TypedDict):
    """One paragraph. Every name in its `html` is escaped."""

    html: str
    style: str


class Poster(TypedDict):
    """The words at the top of a ticket."""

    heading: str
    is_resting: bool
    lines: list[PosterLine]
    roll_for: str | None


class SeatPad(TypedDict):
    """What a pad that was opened from a ticket needs to score her table."""

    key: str
    code: str
    entries_url: str
    where: str


class Figure(TypedDict):
    """One count on a ticket's card."""

    heading: str
    count: int


class SeatState(TypedDict):
    """A ticket stream's `seat` event. While she has no table, most of it is None."""

    round: int
    round_id: str
    table: int | None
    seat: int | None
    team: int | None
    partner: str | None
    target: int
    round_name: str
    poster: Poster
    card: dict[str, int] | None
    buncos_heading: str
    named: list[Figure]
    pad: SeatPad | None


class ResultState(TypedDict):
    """A ticket stream's `result` event. It has a poster for each team once the table is done."""

    round_id: str
    table: int
    winner: int | None
    posters: list[Poster] | None


class PropState(TypedDict):
    """One prop. `passed_in` is the version in which it was last passed on, or 0."""

    name: str
    holders: list[str]
    held_by: str
    passed_in: int


class PropsState(TypedDict):
    """The `props` event of a ticket's and a screen's stream."""

    version: int
    props: list[PropState]
