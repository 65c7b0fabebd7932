"""Describes prizes and awards in plain words."""

from django.utils.translation import gettext as _

from core.ui.money import Priced, format_money
from games.nights.house.words import count_word, roll_word
from games.prizes.models import Award, Payout
from games.rules.presets import Customs
from games.rules.prizes import WHOLE_POT, Category, Prize, PrizeList, TieBreak


def category_name(category: str) -> str:
    """Return the usual name of a category that needs no `of`."""
    return prize_name(Prize(Category(category)), Customs())


def prize_name(prize: Prize, customs: Customs) -> str:
    """Return a prize's own title, or else what it is for."""
    return prize.title or prize_purpose(prize, customs)


def award_name(of: Award | Payout) -> str:
    """Return the name of the prize that an award or a payout is for, in its house's words."""
    return prize_name(of.prize, of.house.customs)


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


def award_purpose(award: Award) -> str:
    """Return what an award is for, if its name does not say: holding a prop, or its category."""
    if award.prize.prop:
        return _("For holding the %(prop)s") % {"prop": award.prize.prop.lower()}
    if not award.prize.title or award.is_hosts_choice:
        return ""
    return prize_purpose(award.prize, award.house.customs)


def award_reward(award: Award) -> str:
    """Return what an award is worth: its money, the name of its gift, or both."""
    return with_gift("" if award.amount is None else format_money(award.amount, award), award.gift)


def why_not_given(award: Award) -> str:
    """Return the words that stand in for an award's winner. Its leaders' names follow them."""
    if award.is_left_out:
        text = _("Left out, because fewer than %(count)s played.")
        return text % {"count": award.prize.min_players}
    if award.is_unclaimed:
        return _("The host will name the winner.") if award.awaits_choice else _("Unclaimed")
    if award.status == Award.Status.WAITING:
        if any(each.kind is Category.CHOSEN for each in award.house.prizes.prizes):
            return _("Waiting for another prize’s winner")
        return _("Waiting for another prize’s tie")
    if not award.goes_by_sequence:
        return _("Tied:")
    if award.prize.kind is Category.LAST:
        return _("The host will say who rolled it last:")
    return _("The host will say who rolled it first:")


def winner_prompt(award: Award) -> str:
    """Return the label of the list from which the host picks an award's winner."""
    if award.is_unclaimed:
        return _("Who wins it?") if award.awaits_choice else _("Or give it to")
    if not award.goes_by_sequence:
        return _("Or, after real dice, give it to")
    is_last = award.prize.kind is Category.LAST
    return _("Who rolled the last one?") if is_last else _("Who rolled the first one?")


def tie_rule(prize: Prize, customs: Customs | None = None) -> str:
    """Return the note on how a prize is decided, or "" for the usual way."""
    if prize.category is Category.DRAW:
        return _("Among those who win nothing else") if prize.empty_handed else ""
    if prize.kind is Category.ORDER:
        return _("Ties go by a draw")
    if prize.kind is Category.CHOSEN:
        return ""
    buncos = count_word("buncos", customs or Customs())
    count_back = _("A tie goes by wins, then %(buncos)s, then points")
    return {
        TieBreak.ROLL_OFF: "",
        TieBreak.SPLIT: _("A tie is split"),
        TieBreak.COUNT_BACK: count_back % {"buncos": buncos},
    }[prize.tie]


def prize_sheet(
    prize_list: PrizeList, venue: Priced, customs: Customs | None = None
) -> dict[str, object]:
    """Return the rows and notes that `prizes/prize_list.html` shows."""
    customs, notes = customs or Customs(), _pot_notes(prize_list, venue)
    never_tied = (Category.DRAW, Category.CHOSEN, Category.ORDER)
    if any(
        prize.tie is TieBreak.ROLL_OFF and prize.category not in never_tied
        for prize in prize_list.prizes
    ):
        notes.append(
            _("Other ties are rolled off.")
            if any(tie_rule(each) for each in prize_list.prizes if each.kind is not Category.DRAW)
            else _("Ties are rolled off.")
        )
    if prize_list.one_each:
        notes.append(_("One prize each, in this order."))
    rows = [
        (prize_name(each, customs), reward(each, venue), _small_print(each, customs))
        for each in prize_list.prizes
    ]
    return {"prizes": rows, "notes": notes}


def _small_print(prize: Prize, customs: Customs) -> str:
    """Return all that a prize's name leaves unsaid about who wins it."""
    words = {"prop": prize.prop.lower(), "count": prize.min_players}
    notes = [
        prize.title and prize_purpose(prize, customs),
        prize.prop and _("Whoever holds the %(prop)s at the end") % words,
        _("Everyone who got one in the latest round that had any is tied") * prize.by_round,
        _("Only with %(count)s or more players") % words if prize.min_players else "",
        tie_rule(prize, customs),
    ]
    return " · ".join(filter(None, notes))


def _pot_notes(prize_list: PrizeList, venue: Priced) -> list[str]:
    """Return the sentences that say what goes into the pot, and how it is paid out."""
    if not prize_list.stake:
        return []
    stake = format_money(prize_list.stake, venue)
    notes = [_("Each player puts %(stake)s into the pot on the night.") % {"stake": stake}]
    if not prize_list.pot_pays_fixed_amounts:
        return notes
    shared = sum(prize.share for prize in prize_list.prizes)
    has_amounts = any(prize.amount for prize in prize_list.prizes)
    if has_amounts and shared:
        notes.append(_("The fixed amounts come out first, and the shares divide what is left."))
    elif has_amounts:
        notes.append(_("The prize money comes out of the pot."))
    if not shared:
        notes.append(_("Whatever is left stays in the kitty."))
    elif shared < WHOLE_POT:
        notes.append(_("The other %(share)s%% stays in the kitty.") % {"share": WHOLE_POT - shared})
    return notes
