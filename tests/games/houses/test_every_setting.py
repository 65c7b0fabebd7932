"""Checks what a new house rule needs beside its play. `CONTRIBUTING.md` has the steps."""

from dataclasses import replace
from enum import StrEnum

import pytest

from games.houses.saved_rules import save_for_venue
from games.nights.house import House
from games.nights.house.questions import questions
from games.nights.house.rule_sheet import rule_sheet
from games.nights.models import EventRules, SavedRules
from games.rules.house import HouseRules, Rotation
from games.rules.named_rolls import NamedRoll
from games.rules.nightfile import FORMAT_1_SETTINGS, NightFile, read_night, write_night
from games.rules.presets import BAR, BUNNY, Customs
from tests.games.houses.editing import EDITOR, save
from tests.running_site import CHECKOUT

# Wipeouts and a ring are on, since some settings mean nothing without them.
USUAL = HouseRules(wipeout=True, rotation=Rotation.WINNERS_RING)
SETTINGS = list(USUAL.settings())
IN_FORMAT_1 = 14  # The first fields of `HouseRules`.


def values_of(name):
    match usual := getattr(USUAL, name):
        case bool():
            return [False, True]
        case StrEnum():
            return list(type(usual))
        case int():
            return [usual, usual + 1]
        case ():
            rolls = [NamedRoll("Box", (4, 4, 4)), NamedRoll("Box", (4, 4, 4), unless_bunco=True)]
            return [(), *((each,) for each in rolls)]
    return [usual, usual[::-1]]


@pytest.mark.parametrize("name", SETTINGS)
def test_the_editor_asks_for_it_and_offers_each_choice(name):
    (question,) = (each[name] for each in questions().values() if name in each)
    is_a_choice = isinstance(getattr(USUAL, name), StrEnum)
    assert list(question.answers) == (values_of(name) if is_a_choice else [])


@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_has_a_rule_sheet_of_its_own(name):
    sheets = [rule_sheet(Customs(), replace(USUAL, **{name: each})) for each in values_of(name)]
    assert len(set(map(tuple, sheets))) == len(sheets)


@pytest.mark.parametrize("name", SETTINGS)
def test_the_manual_lists_it(name):
    assert f"\n| `{name}` |" in (CHECKOUT / "docs" / "rules.md").read_text()


@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_passes_through_the_editor(cast, name):
    for value in values_of(name):
        house = replace(House.from_preset(BAR, "USD"), rules=replace(USUAL, **{name: value}))
        saved = save_for_venue(cast.venue, replace(house, name="Ours"))
        assert "are saved" in save(cast, f"{EDITOR}{saved.pk}")
        assert House.stored(SavedRules.objects.get()).rules == house.rules


@pytest.mark.parametrize("name", SETTINGS)
def test_a_night_file_holds_it_in_format_2_unless_format_1_had_it(name):
    value = next(each for each in values_of(name) if each != getattr(BAR.rules, name))
    rules = replace(BAR.rules, **{name: value})
    written = write_night(NightFile(BAR, rules, ()))
    assert read_night(written).rules == rules
    assert written["format"] == (1 if name in SETTINGS[:IN_FORMAT_1] else 2)
    assert {"preset", *SETTINGS[:IN_FORMAT_1]} == FORMAT_1_SETTINGS


def test_a_night_stored_before_a_setting_existed_plays_without_it():
    row = EventRules(**House.from_preset(BUNNY, "USD").columns())
    del row.settings["everyone_rolls"]
    assert House.stored(row).rules == replace(BUNNY.rules, everyone_rolls=False)
