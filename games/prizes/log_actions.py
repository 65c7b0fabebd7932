"""Declares what the log records about prizes."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Money, Phrase
from games.prizes.models import Award, Payout, Share
from games.prizes.wording import category_name

PRIZE = Action("prize.category", lambda params: category_name(params["category"]))
GIFT = Action("prize.gift", lambda params: params["gift"] or gettext("a gift"))
SHARE = Action("prize.share", _("%(name)s (%(reward)s)"))
NOBODY = Action("prize.nobody", _("nobody"))

GIVEN = Action("prize.given", _("%(prize)s: awarded to %(shares)s."))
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


def prize_phrase(of: Award | Payout) -> Phrase:
    return PRIZE.of(category=str(of.category))


def shares_phrase(award: Award) -> Iterable[Phrase]:
    """Return who has the award as it is stored now, each with her amount or gift."""
    shares = Share.objects.filter(award=award).select_related("entrant")
    return [SHARE.of(name=each.entrant, reward=_reward(award, each)) for each in shares] or [
        NOBODY.of()
    ]


def _reward(award: Award, share: Share) -> Money | Phrase:
    return GIFT.of(gift=award.gift) if share.amount is None else Money(share.amount, award.currency)
