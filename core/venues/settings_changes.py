"""Change a venue's settings. Higher packages register what must follow, such as its nights."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy

from django.db import transaction

from core.accounts.models import User
from core.audit.actions import Phrase
from core.audit.recording import record
from core.ui.previews import Effect
from core.venues import settings_actions as log
from core.venues.locks import lock_venue
from core.venues.models import Venue
from core.venues.opening import check_settings

SettingsHook = Callable[[Venue, Venue], Sequence[Effect]]
_settings_hooks: list[SettingsHook] = []


def register_settings_hook(following: SettingsHook) -> None:
    """Register a hook that is called with a venue as it was and as it has just been saved.

    It runs with the venue locked, and returns the effects of what it did.
    """
    _settings_hooks.append(following)


@transaction.atomic
def change_settings(
    venue: Venue, changes: Mapping[str, object], *, by: User | None = None
) -> list[Effect]:
    """Save new values for these fields and no others, and return the effects on its nights."""
    before = lock_venue(venue.pk)
    after = copy(before)
    for name, value in changes.items():
        setattr(after, name, value)
    check_settings(after)
    changed = [name for name in changes if getattr(after, name) != getattr(before, name)]
    if not changed:
        return []
    after.save(update_fields=changed)
    phrases = [_phrase(name, before, after) for name in changed]
    record(by, log.CHANGED, after, name=after.name, changes=phrases)
    return [effect for following in _settings_hooks for effect in following(before, after)]


def _phrase(name: str, before: Venue, after: Venue) -> Phrase:
    if name == "is_private":
        return (log.MADE_PRIVATE if after.is_private else log.MADE_PUBLIC).of()
    if name in log.NEW_SETTING:
        return log.NEW_SETTING[name].of()
    return log.NEW_VALUE[name].of(old=getattr(before, name), new=getattr(after, name))
