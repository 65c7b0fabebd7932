"""Describes for the log how one house's rules differ from another's."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Money, Phrase
from games.nights import log_actions
from games.nights.house import House
from games.nights.house.words import dice_text
from games.rules.named_rolls import NamedRoll
from games.rules.presets import Customs
from games.rules.prizes import Prize

# With the phrases in `log_actions`, these are the parts of a change of rules.
ROLLS_ARE = Action("floor.rolls_are", _("the named rolls are %(rolls)s"))
NO_ROLLS = Action("floor.no_rolls", _("no roll has a name"))
A_ROLL = Action("floor.a_roll", _("“%(name)s” (%(dice)s)"))
A_ROLL_UNLESS = Action("floor.a_roll_unless", _("“%(name)s” (%(dice)s, unless it is a bunco)"))
TIMER_IS = Action("floor.timer_is", _("the timer is %(seconds)s seconds"))
NO_TIMER = Action("floor.no_timer", _("there is no timer"))
NOTES_CHANGED = Action("floor.notes_changed", _("the house’s own sentences are new"))
FROM_THE_POT = Action("floor.from_the_pot", _("fixed amounts always come out of the pot"))
BESIDE_THE_POT = Action(
    "floor.beside_the_pot", _("fixed amounts come from outside a pot that is all shared")
)
WITH_A_GIFT = Action("floor.with_a_gift", _("%(money)s with a gift"))


def differences(before: House, after: House) -> list[Phrase]:
    """Return a phrase for each change, with its amounts. Both houses must have a currency."""
    old = before.rules.settings()
    found = [
        log_actions.SETTING_IS.of(setting=name, value=value)
        for name, value in after.rules.settings().items()
        if value != old[name] and name != "named_rolls"
    ]
    if (rolls := after.rules.named_rolls) != before.rules.named_rolls:
        found.append(ROLLS_ARE.of(rolls=list(map(_roll, rolls))) if rolls else NO_ROLLS.of())
    if after.name and after.name != before.name:
        found.insert(0, log_actions.NAME_IS.of(name=after.name))
    found += _custom_differences(before.customs, after.customs)
    return [*found, *_prize_differences(before, after)] or [log_actions.NOTHING_IN_PLAY.of()]


def _roll(roll: NamedRoll) -> Phrase:
    action = A_ROLL_UNLESS if roll.unless_bunco else A_ROLL
    return action.of(name=roll.name, dice=dice_text(roll.dice))


def _custom_differences(old: Customs, new: Customs) -> list[Phrase]:
    found = []
    if (seconds := new.round_seconds) != old.round_seconds:
        found.append(TIMER_IS.of(seconds=seconds) if seconds else NO_TIMER.of())
    if new.notes != old.notes:
        found.append(NOTES_CHANGED.of())
    if new != replace(old, round_seconds=seconds, notes=new.notes):
        found.append(log_actions.CUSTOMS_CHANGED.of())
    return found


def _prize_differences(before: House, after: House) -> list[Phrase]:
    old, new, found = before.prizes, after.prizes, []
    recounted = before.currency != after.currency and after.has_money
    if old.stake != new.stake or (recounted and new.stake):
        was, now = Money(old.stake, before.currency), Money(new.stake, after.currency)
        found.append(log_actions.STAKE_IS.of(old=was, new=now))
    if recounted or (old.prizes, old.one_each) != (new.prizes, new.one_each):
        rewards = [_reward(each, after.currency) for each in new.prizes]
        listed = log_actions.PRIZES_ARE.of(count=len(rewards), rewards=rewards)
        found.append(listed if rewards else log_actions.NO_PRIZES.of())
    if old.amounts_from_pot != new.amounts_from_pot:
        found.append((FROM_THE_POT if new.amounts_from_pot else BESIDE_THE_POT).of())
    return found


def _reward(prize: Prize, currency: str) -> Phrase:
    if prize.amount:
        money = log_actions.AN_AMOUNT.of(amount=Money(prize.amount, currency))
    elif prize.share:
        money = log_actions.A_SHARE.of(share=prize.share)
    else:
        return log_actions.A_GIFT.of()
    return WITH_A_GIFT.of(money=money) if prize.gift else money
