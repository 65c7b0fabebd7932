"""Describes for the log how one house's rules differ from another's."""

from core.audit.actions import Money, Phrase
from games.nights import log_actions
from games.nights.house import House
from games.rules.prizes import Prize


def differences(before: House, after: House) -> list[Phrase]:
    """Return a phrase for each change, with its amounts. Both houses must have a currency."""
    old = before.rules.settings()
    found = [
        log_actions.SETTING_IS.of(setting=name, value=value)
        for name, value in after.rules.settings().items()
        if value != old[name]
    ]
    if after.name and after.name != before.name:
        found.insert(0, log_actions.NAME_IS.of(name=after.name))
    if after.customs != before.customs:
        found.append(log_actions.CUSTOMS_CHANGED.of())
    return [*found, *_prize_differences(before, after)] or [log_actions.NOTHING_IN_PLAY.of()]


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
    return found


def _reward(prize: Prize, currency: str) -> Phrase:
    if prize.amount:
        return log_actions.AN_AMOUNT.of(amount=Money(prize.amount, currency))
    return log_actions.A_SHARE.of(share=prize.share) if prize.share else log_actions.A_GIFT.of()
