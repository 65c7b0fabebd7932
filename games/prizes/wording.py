"""Describes prizes and awards in plain words."""

from django.utils.translation import gettext as _

from core.ui.money import Priced, format_money
from games.prizes.models import Award
from games.rules.prizes import Category, Prize, PrizeList, TieBreak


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


def reward(prize: Prize, venue: Priced) -> str:
    """Return what a prize is worth: a share of the pot, an amount or a gift."""
    if prize.share:
        return _("%(share)s%% of the pot") % {"share": prize.share}
    if prize.amount:
        return format_money(prize.amount, venue)
    return prize.gift or _("A gift")


def award_reward(award: Award) -> str:
    """Return what an award is worth: its money, or the name of its gift."""
    if award.amount is not None:
        return format_money(award.amount, award)
    return award.gift or _("A gift")


def why_not_given(award: Award) -> str:
    """Return the words that stand in for an award's winner. Its leaders' names follow them."""
    if award.is_unclaimed:
        return _("Unclaimed")
    if award.status == Award.Status.WAITING:
        return _("Waiting for another prize’s tie")
    return _("Whichever came last:") if award.category == Category.LAST_BUNCO else _("Tied:")


def winner_prompt(award: Award) -> str:
    """Return the label of the list from which the host picks an award's winner."""
    if award.is_unclaimed:
        return _("Or give it to")
    if award.category == Category.LAST_BUNCO:
        return _("Who rolled the last one?")
    return _("Or, after real dice, give it to")


def tie_rule(prize: Prize) -> str:
    """Return the note on how a prize is decided, or "" for the usual way."""
    if prize.category is Category.DRAW:
        return _("Among those who win nothing else") if prize.empty_handed else ""
    return {
        TieBreak.ROLL_OFF: "",
        TieBreak.SPLIT: _("A tie is split"),
        TieBreak.COUNT_BACK: _("A tie goes by wins, then buncos, then points"),
    }[prize.tie]


def prize_sheet(prize_list: PrizeList, venue: Priced) -> dict[str, object]:
    """Return the rows and notes that `prizes/prize_list.html` shows."""
    notes = []
    if prize_list.stake:
        stake = format_money(prize_list.stake, venue)
        notes.append(_("Each player puts %(stake)s into the pot on the night.") % {"stake": stake})
    if any(
        prize.tie is TieBreak.ROLL_OFF and prize.category is not Category.DRAW
        for prize in prize_list.prizes
    ):
        notes.append(
            _("Other ties are rolled off.")
            if any(map(tie_rule, prize_list.prizes))
            else _("Ties are rolled off.")
        )
    if prize_list.one_each:
        notes.append(_("One prize each, in this order."))
    rows = [
        (category_name(each.category), reward(each, venue), tie_rule(each))
        for each in prize_list.prizes
    ]
    return {"prizes": rows, "notes": notes}
