"""Describes a score pad's keys: what each pictures, sends and is worth."""

from itertools import product
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.nights.display.labels import entry_label
from games.nights.display.types import GrabChoice, Key, KeyTap, LabeledEffect
from games.nights.house.words import outcome_word
from games.nights.storage.room import TableInPlay
from games.rules.cards import credited
from games.rules.dice import Outcome, scoring_outcomes
from games.rules.entries import DICE, Entry, NamedTally, Roll, Tally
from games.rules.named_rolls import NamedRoll
from games.rules.seating import TEAMS, seats_of
from games.rules.table import Table

MOST_KEYS_KEPT = 1000


class Keys(NamedTuple):
    by_team: list[list[Key]]
    named: list[Key]  # Both teams share these.
    grabs: list[GrabChoice]


_known_keys: dict[tuple[object, ...], Keys] = {}


def keys_of(table: TableInPlay) -> Keys:
    """Return the pad's buttons. They are the same for every tap of a round, so they are kept."""
    room, state = table.room, table.state
    depends_on = (*table.chairs, room.full_names, state.target, state.rules, room.house.customs)
    if (keys := _known_keys.get(found_by := (*depends_on, get_language()))) is None:
        if len(_known_keys) >= MOST_KEYS_KEPT:
            _known_keys.clear()
        outcomes = scoring_outcomes(state.target, state.rules)
        keys = _known_keys[found_by] = Keys(
            [[_key(table, team, each) for each in outcomes] for team in TEAMS],
            [_named_key(table, each) for each in state.rules.named_rolls],
            _grabs(table) if state.rules.grab_points else [],
        )
    return keys


def effect_of(table: TableInPlay, entry: Entry) -> LabeledEffect:
    """Return an entry's label and, for a tally, what it does to the score."""
    label, rules = entry_label(table, entry), table.state.rules
    if not isinstance(entry, Tally | NamedTally):
        return {"label": label}
    outcome = table.state.outcome_of(entry)
    points, resets = outcome.points(rules), outcome is Outcome.WIPEOUT
    effect: LabeledEffect = {"label": label, "team": entry.team, "points": points, "resets": resets}
    if entry.grabbed:
        effect["grab_points"] = [dice * rules.grab_points for dice in entry.grabbed]
    return effect


def _key(table: TableInPlay, team: int, outcome: Outcome) -> Key:
    seats = _seats_to_ask_about(table, team) if outcome.goes_on_a_card else [None]
    return {
        "score": outcome,
        "word": outcome_word(outcome, table.room.house.customs, table.state.rules),
        "dice": _picture(table.state, outcome),
        "is_bunco": outcome is Outcome.BUNCO,
        "taps": [_tap(table, Tally(outcome, team, seat)) for seat in seats],
    }


def _named_key(table: TableInPlay, roll: NamedRoll) -> Key:
    seats = (seat for team in TEAMS for seat in _seats_to_ask_about(table, team))
    return {
        "score": "named",
        "word": roll.name,
        "dice": list(roll.dice),
        "is_bunco": table.state.outcome_of(Roll(roll.dice)) is Outcome.BUNCO,
        "taps": [_tap(table, NamedTally(roll.name, seat)) for seat in seats],
    }


def _tap(table: TableInPlay, tally: Tally | NamedTally) -> KeyTap:
    entry: dict[str, int | str] = {"seat": tally.seat} if tally.seat else {"team": tally.team}
    if isinstance(tally, NamedTally):
        entry["name"] = tally.name
    who = table.name(tally.seat) if tally.seat else None
    return {"entry": entry, "who": who, **effect_of(table, tally)}


def _seats_to_ask_about(table: TableInPlay, team: int) -> list[int]:
    chairs = tuple(chair.name if chair else None for chair in table.chairs)
    seats = list(seats_of(team))
    if len({credited(chairs, seat, table.state.rules) for seat in seats}) == 1:
        return [seat for seat in seats if chairs[seat - 1]]  # Her ghost's rolls are hers anyway.
    return seats


def _picture(state: Table, outcome: Outcome) -> list[int]:
    """Return the dice that a key shows. A mini's are ones that no other key stands for."""
    if outcome is Outcome.WIPEOUT:
        return [state.rules.wipeout_face] * DICE
    if outcome is not Outcome.MINI:
        return [state.target] * {Outcome.ONE: 1, Outcome.TWO: 2}.get(outcome, DICE)
    faces = (*range(state.target + 1, 7), *range(state.target - 1, 0, -1))
    minis = [each for face in faces if state.outcome_of(each := Roll((face,) * DICE)) is outcome]
    return list(min(minis, key=lambda each: bool(state.named_roll_in(each))).dice)


def _grabs(table: TableInPlay) -> list[GrabChoice]:
    """Return every way to share the dice, with those that account for all three first."""
    ways = (each for each in product(range(DICE, -1, -1), repeat=2) if sum(each) <= DICE)
    one, other = (team.label for team in table.teams)
    said = _("%(one)s got %(ours)s, and %(other)s got %(theirs)s")
    return [
        {
            "grabbed": [ours, theirs],
            "grab_points": [each * table.state.rules.grab_points for each in (ours, theirs)],
            "label": said % {"one": one, "other": other, "ours": ours, "theirs": theirs},
        }
        for ours, theirs in sorted(ways, key=sum, reverse=True)
    ]
