"""Describes prizes and awards in plain words."""

from django.utils.translation import gettext as _

from core.ui.money import Priced, format_money
from games.nights.house.words import count_word, roll_word
from games.prizes.models import Award
from games.rules.presets import Customs
from games.rules.prizes import Category, Prize, PrizeList, TieBreak


def category_name(category: str) -> str:
    """Return the usual name of a category that needs no `of`."""
    return prize_name(Prize(Category(category)), Customs())


def prize_name(prize: Prize, customs: Customs) -> str:
    """Return a prize's own title, or else what it is for."""
    return prize.title or prize_purpose(prize, customs)


def prize_purpose(prize: Prize, customs: Customs) -> str:
    """Return what a prize is for, in this house's words."""
    words = {"counts": count_word(prize.about, customs), "roll": roll_word(prize.about, customs)}
    by_kind = {
        Category.MOST: _("Most %(counts)s"),
        Category.FEWEST: _("Fewest %(counts)s"),
        Category.FIRST: _("First %(roll)s"),
        Category.LAST: _("Last %(roll)s"),
        Category.EVEN_RECORD: _("As many wins as losses"),
        Category.DRAW: _("Lucky draw"),
        Category.CHOSEN: _("The host’s choice"),
        Category.ORDER: _("Picking order, from the fewest %(counts)s")
        if prize.lowest_first
        else _("Picking order, from the most %(counts)s"),
    }
    purpose = by_kind[prize.kind] % words
    if prize.place > 1:
        return _("%(prize)s, %(place)s") % {"prize": purpose, "place": place_name(prize.place)}
    return purpose


def place_name(place: int) -> str:
    places = [_("first"), _("second"), _("third"), _("fourth"), _("fifth")]
    places += [_("sixth"), _("seventh"), _("eighth"), _("ninth"), _("tenth")]
    return _("%(nth)s place") % {"nth": places[place - 1]}


def reward(prize: Prize, venue: Priced) -> str:
    """Return what a prize is worth: a share of the pot or an amount, a gift, or both."""
    if prize.share:
        return with_gift(_("%(share)s%% of the pot") % {"share": prize.share}, prize.gift)
    return with_gift(format_money(prize.amount, venue) if prize.amount else "", prize.gift)


def with_gift(money: str, gift: str) -> str:
    """Return a prize's money and its gift as one text. It may lack either."""
    if money and gift:
        return _("%(money)s and %(gift)s") % {"money": money, "gift": gift}
    return money or gift or _("A gift")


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


def prize_sheet(
    prize_list: PrizeList, venue: Priced, customs: Customs | None = None
) -> dict[str, object]:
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
        (prize_name(each, customs or Customs()), reward(each, venue), tie_rule(each))
        for each in prize_list.prizes
    ]
    return {"prizes": rows, "notes": notes}
