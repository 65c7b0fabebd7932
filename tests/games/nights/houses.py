"""Provides a house with several props and named rolls, and ways to see who holds them."""

import json
from dataclasses import replace
from uuid import UUID, uuid4

from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap, Undo
from games.nights.storage.holdings import held_props
from games.rules.prizes import Category, Prize, PrizeList

NAMED = [{"name": "Traveler", "dice": [2, 2, 2]}, {"name": "Run", "dice": [1, 2, 3]}]
PRIZES = PrizeList(
    (
        Prize(Category.LAST, gift="Wine", of="Traveler", prop="Bag"),
        Prize(Category.LAST, gift="Soap", of="minis", prop="Elephant"),
        Prize(Category.FIRST, gift="Cake", of="buncos"),
        Prize(Category.LAST, gift="Tea", of="Traveler", by_round=True),
        Prize(Category.MOST, gift="Jam", of="Run"),
    )
)


def with_customs(game, **customs):
    house = House.of(game.event)
    choose_rules(game.event, replace(house, customs=replace(house.customs, **customs)))
    return game


def night_with_props(cast, players=12, **settings):
    """Start a night where a boa follows buncos, a bag Travelers, and an elephant minis."""
    settings = {"named_rolls": NAMED, "bell": "host", **settings}
    return with_customs(cast.night(players, prizes=PRIZES, **settings), prop="Boa")


def holders(game):
    """Return the holders of each prop that has any."""
    held = held_props(game.night)
    return {each.prop.name: [one.name for one in each.holders] for each in held if each.holders}


def undo(game, number, entry_id):
    enter_tap(game.table(number), Tap(uuid4(), game.night.round.number, Undo(UUID(entry_id))))


def data_of(message):
    return json.loads(message.frame.partition("data: ")[2])
