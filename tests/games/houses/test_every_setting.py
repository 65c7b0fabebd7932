"""Checks what a new house rule needs beside its play. `CONTRIBUTING.md` has the steps."""

from dataclasses import replace
from enum import StrEnum

import pytest

from games.nights.house import House
from games.nights.house.questions import questions
from games.nights.house.rule_sheet import rule_sheet
from games.nights.models import EventRules
from games.rules.house import HouseRules
from games.rules.presets import BUNNY, Customs
from tests.running_site import CHECKOUT

USUAL = HouseRules()
SETTINGS = list(USUAL.settings())


def values_of(name):
    match usual := getattr(USUAL, name):
        case bool():
            return [False, True]
        case StrEnum():
            return list(type(usual))
        case int():
            return [usual, usual + 1]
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


def test_a_night_stored_before_a_setting_existed_plays_without_it():
    row = EventRules(**House.from_preset(BUNNY, "USD").columns())
    del row.settings["everyone_rolls"]
    assert House.stored(row).rules == replace(BUNNY.rules, everyone_rolls=False)
