"""Keeps how an award stood before each of the host's decisions, so that she can undo one."""

from copy import deepcopy

from games.prizes.awarding import store_shares
from games.prizes.log_actions import OVERRULED
from games.prizes.models import REASON_LENGTH, Award

KEPT = ("status", "amount", "by_host", "dice", "given_among", "stood_with")


def remember(award: Award) -> None:
    """Add the award's present state to its earlier ones, without saving it.

    A reason can name people. So only its place in the log is kept, since erasure searches there.
    """
    state = {name: deepcopy(getattr(award, name)) for name in KEPT}
    state["shares"] = list(award.shares.values_list("entrant", "amount"))
    if award.reason:
        entries = award.night.changes.filter(
            code=OVERRULED.code, params__award=str(award.pk), params__reason=award.reason
        )
        state["reason_in"] = entries.values_list("pk", flat=True).last()
    award.earlier.append(state)


def restore(award: Award) -> None:
    """Put the award back in its latest earlier state, and save it."""
    state = award.earlier.pop()
    for name in KEPT:
        setattr(award, name, state[name])
    entry = award.night.changes.filter(pk=state.get("reason_in")).first()
    award.reason = entry.params["reason"][:REASON_LENGTH] if entry else ""
    award.save()
    store_shares(award, dict(state["shares"]))
