"""Sum an import up in a few words: on its button beforehand, and in a message afterward."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from bookings.rosters.changes import Change, ChangeKind
from bookings.rosters.importing import Imported

MOST_NAMED = 8
ADDED = ngettext_lazy("%(count)s person is added.", "%(count)s people are added.", "count")
REMOVED = ngettext_lazy(
    "%(count)s person is removed: %(names)s.", "%(count)s people are removed: %(names)s.", "count"
)
CHANGED = ngettext_lazy(
    "%(count)s person’s details are changed: %(names)s.",
    "%(count)s people’s details are changed: %(names)s.",
    "count",
)
CANCELLED = ngettext_lazy(
    "%(count)s booking is canceled.", "%(count)s bookings are canceled.", "count"
)
MORE_SEATS = ngettext_lazy(
    "The night has %(count)s more seat.", "The night has %(count)s more seats.", "count"
)
FEWER_SEATS = ngettext_lazy(
    "The night has %(count)s seat fewer.", "The night has %(count)s seats fewer.", "count"
)


def button_words(changes: Sequence[Change]) -> str:
    """Return what the button that imports a list says, such as "Add 3 people, remove 1"."""
    counts = Counter(each.kind for each in changes)
    added, removed = counts[ChangeKind.ADDED], counts[ChangeKind.REMOVED]
    if added and removed:
        words = ngettext(
            "Add %(added)s person, remove %(removed)s",
            "Add %(added)s people, remove %(removed)s",
            added,
        )
    elif added:
        words = ngettext("Add %(added)s person", "Add %(added)s people", added)
    elif removed:
        words = ngettext("Remove %(removed)s person", "Remove %(removed)s people", removed)
    else:
        words = _("Make these changes") if counts[ChangeKind.CHANGED] else _("Take this list")
    words %= {"added": added, "removed": removed}
    if (added or removed) and (changed := counts[ChangeKind.CHANGED]):
        return _("%(words)s, change %(changed)s") % {"words": words, "changed": changed}
    return words


def summary_of(done: Imported) -> str:
    """Return the sentences that say what an import did."""
    removed, changed = (done.of_kind(each) for each in (ChangeKind.REMOVED, ChangeKind.CHANGED))
    sentences = [
        (ADDED, done.added, ""),
        (REMOVED, len(removed), _names(removed)),
        (CHANGED, len(changed), _names(changed)),
        (CANCELLED, done.cancelled, ""),
        (MORE_SEATS, done.seats_added, ""),
        (FEWER_SEATS, -done.seats_added, ""),
    ]
    said = [
        words % {"count": count, "names": names} for words, count, names in sentences if count > 0
    ]
    return " ".join(said) or _("Nobody on that list is new.")


def _names(changes: Sequence[Change]) -> str:
    names = ", ".join(each.name for each in changes[:MOST_NAMED])
    return _("%(names)s and others") % {"names": names} if len(changes) > MOST_NAMED else names
