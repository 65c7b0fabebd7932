"""Prizes in plain words."""

from django.utils.translation import gettext as _

from core.ui.money import format_money, minor_units
from games.rules.prizes import Category, Prize


def category_name(category: str) -> str:
    return {
        Category.MOST_BUNCOS: _("Most buncos"),
        Category.MOST_WINS: _("Most wins"),
        Category.MOST_LOSSES: _("Most losses"),
        Category.MOST_MINIS: _("Most minis"),
        Category.MOST_POINTS: _("Most points"),
        Category.LAST_BUNCO: _("Last bunco"),
        Category.EVEN_RECORD: _("As many wins as losses"),
        Category.DRAW: _("Lucky draw"),
    }[Category(category)]


def reward(prize: Prize, currency: str) -> str:
    if prize.share:
        return _("%(share)s%% of the pot") % {"share": prize.share}
    if prize.amount:
        return format_money(minor_units(prize.amount, currency), currency)
    return _("A gift")
