"""Declares what the log records about prizes."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Money, Params, Phrase
from games.prizes.models import Award, Payout, Share
from games.prizes.wording import prize_name, with_gift
from games.rules.presets import Customs
from games.rules.prizes import Category, Prize

# What names a prize beside its category. An entry has only those that differ from the usual.
NAMING, WORDS = ("of", "place", "title", "lowest_first"), ("bunco_word", "mini_word")


def _prize_in_words(params: Params) -> str:
    naming, words = ({n: params[n] for n in names if n in params} for names in (NAMING, WORDS))
    return prize_name(Prize(Category(params["category"]), **naming), Customs(**words))


PRIZE = Action("prize.category", _prize_in_words)
GIFT = Action("prize.gift", lambda params: params["gift"] or gettext("a gift"))
BOTH = Action("prize.money_and_gift", lambda params: with_gift(params["money"], params["gift"]))
SHARE = Action("prize.share", _("%(name)s (%(reward)s)"))
NOBODY = Action("prize.nobody", _("nobody"))

GIVEN = Action("prize.given", _("%(prize)s: awarded to %(shares)s."))
ORDER_SET = Action("prize.order_set", _("%(prize)s: %(names)s."))
ROLLED = Action("prize.rolled", _("%(prize)s: rolled on screen, and awarded to %(shares)s."))
CHOSEN = Action("prize.chosen", _("%(prize)s: chose %(shares)s."))
SPLIT = Action("prize.split", _("%(prize)s: split among %(shares)s."))
OVERRULED = Action(
    "prize.overruled", _("%(prize)s: overruled, from %(before)s to %(shares)s. Reason: %(reason)s")
)
TAKEN_BACK = Action("prize.taken_back", _("%(prize)s: taken back from %(shares)s."))
LET_STAND = Action("prize.let_stand", _("%(prize)s: left with %(shares)s after a correction."))
REPRICED = Action("prize.repriced", _("%(prize)s: changed from %(before)s to %(shares)s."))
UNDONE = Action(
    "prize.undone", _("%(prize)s: undid a decision, going from %(before)s back to %(shares)s.")
)

HANDED_OVER = Action("prize.handed_over", _("%(prize)s: handed %(reward)s to %(name)s."))
COLLECTED = Action("prize.collected", _("%(prize)s: collected %(reward)s from %(name)s."))
HANDING_UNDONE = Action(
    "prize.handing_undone", _("%(prize)s: undid handing %(reward)s to %(name)s.")
)
COLLECTING_UNDONE = Action(
    "prize.collecting_undone", _("%(prize)s: undid collecting %(reward)s from %(name)s.")
)

KITTY_SPENT = Action("kitty.spent", _("Spent %(amount)s from the kitty: %(reason)s"))
KITTY_ADDED = Action("kitty.added", _("Put %(amount)s into the kitty: %(reason)s"))
SPENDING_UNDONE = Action(
    "kitty.spending_undone", _("Undid spending %(amount)s from the kitty: %(reason)s")
)
ADDING_UNDONE = Action(
    "kitty.adding_undone", _("Undid putting %(amount)s into the kitty: %(reason)s")
)


def prize_phrase(of: Award | Payout) -> Phrase:
    """Return the name of a prize, which stays as it is if the night's prizes or words change."""
    sources = (of.prize, Prize(Category.DRAW), NAMING), (of.house.customs, Customs(), WORDS)
    unusual = {
        name: getattr(ours, name)
        for ours, usual, names in sources
        for name in names
        if getattr(ours, name) != getattr(usual, name)
    }
    return PRIZE.of(category=str(of.category), **unusual)


def payout_phrase(payout: Payout) -> Money | Phrase:
    """Return the money, the gift or both that a payout moved."""
    if payout.amount and payout.gifts:
        return BOTH.of(money=payout.money, gift=payout.gift)
    return payout.money if payout.amount else GIFT.of(gift=payout.gift)


def shares_phrase(award: Award) -> Iterable[Phrase]:
    """Return who has the award as it is stored now, each with her amount or gift."""
    shares = Share.objects.filter(award=award).select_related("entrant")
    return [SHARE.of(name=each.entrant, reward=_reward(award, each)) for each in shares] or [
        NOBODY.of()
    ]


def _reward(award: Award, share: Share) -> Money | Phrase:
    if share.amount is None:
        return GIFT.of(gift=award.gift)
    money = Money(share.amount, award.currency)
    return BOTH.of(money=money, gift=award.gift) if award.gift else money


CEREMONY_ENDED = Action("prizes.ceremony_ended", _("Showed all the winners on every phone."))
