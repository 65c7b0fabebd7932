"""Work out what an edit did to some events, and put that in figures."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from bookings.events.audience import audience_of
from bookings.events.capacity import occupancy_of_each
from bookings.events.models import Event
from bookings.events.plan import WINDOW, Plan
from bookings.events.stakes import StakesAsTold
from core.mail.delivery import mail_is_set_up
from core.ui.previews import Effect

# Each has its words for before the edit, and for after it.
MOVED = (
    ngettext_lazy("%(count)s night moves.", "%(count)s nights move.", "count"),
    ngettext_lazy("%(count)s night has moved.", "%(count)s nights have moved.", "count"),
)
CHANGED = (
    ngettext_lazy("%(count)s night changes.", "%(count)s nights change.", "count"),
    ngettext_lazy("%(count)s night has changed.", "%(count)s nights have changed.", "count"),
)
ADDED = (
    ngettext_lazy("%(count)s date is added.", "%(count)s dates are added.", "count"),
    ngettext_lazy("%(count)s date was added.", "%(count)s dates were added.", "count"),
)
CANCELLED = (
    ngettext_lazy("%(count)s date is canceled.", "%(count)s dates are canceled.", "count"),
    ngettext_lazy("%(count)s date was canceled.", "%(count)s dates were canceled.", "count"),
)
TOLD = (
    ngettext_lazy(
        "%(count)s person is told by email.", "%(count)s people are told by email.", "count"
    ),
    ngettext_lazy(
        "%(count)s person is being told by email.",
        "%(count)s people are being told by email.",
        "count",
    ),
)


class Snapshot:
    """Remembers some events as they are now, to say later what an edit did to them."""

    def __init__(self, events: QuerySet[Event]) -> None:
        self.events = events.select_related("venue")
        self.before = {each.pk: each for each in self.events.all()}
        self.stakes = StakesAsTold(self.before.values())

    def effects(self) -> list[Effect]:
        """Return how many of the events have changed, moved, come or gone, and who hears of it."""
        now = list(self.events.all())
        pairs = [(self.before[each.pk], each) for each in now if each.pk in self.before]
        cancelled = [new for old, new in pairs if new.is_cancelled and not old.is_cancelled]
        held = [(old, new) for old, new in pairs if not new.is_cancelled]
        called_off = [old for old, new in pairs if new.is_cancelled]
        moved = [
            new for old, new in held if (old.starts_at, old.street) != (new.starts_at, new.street)
        ]
        changed = [new for old, new in held if _differs_in_more_than_a_move(old, new)]
        repriced = [
            new for old, new in held if (old.price, old.currency) != (new.price, new.currency)
        ]
        counts = [
            *counted(CHANGED, len(changed)),
            *counted(MOVED, len(moved)),
            *counted(ADDED, len(now) - len(pairs)),
            *counted(CANCELLED, len(cancelled), is_wide=True),
        ]
        return [
            *(counts if len(now) > 1 else []),
            *who_is_told([each for each in moved + called_off if each.is_ahead]),
            *_note_on_prices(repriced),
            *(Effect(each, each) for each in self.stakes.warnings()),
        ]


def counted(
    words: Sequence[object], count: int, *, is_wide: bool = False, **more: object
) -> list[Effect]:
    """Return the effect that these words describe, unless its count is zero. Over one is wide."""
    values = {"count": count, **more}
    before, after = (each % values for each in words)  # type: ignore[operator]
    return [Effect(before, after, is_wide=is_wide or count > 1)] if count else []


def who_is_told(events: Sequence[Event]) -> list[Effect]:
    """Return how many people get an email about these events, and how many staff must tell."""
    audience = audience_of(events)
    effects = counted(TOLD, audience.mailed)
    if count := audience.not_mailed:
        if mail_is_set_up():
            text = ngettext(
                "%(count)s person gets no email from here, so tell her yourself.",
                "%(count)s people get no email from here, so tell them yourself.",
                count,
            )
        else:
            text = ngettext(
                "This site sends no mail, so tell those who booked: %(count)s person.",
                "This site sends no mail, so tell those who booked: %(count)s people.",
                count,
            )
        text %= {"count": count}
        after = " ".join([text, _("The page “Write to them” has a message to copy.")])
        effects.append(Effect(text, after, is_wide=audience.size > 1))
    return effects


def _differs_in_more_than_a_move(old: Event, new: Event) -> bool:
    with_a_move = {"starts_at", "address", *(WINDOW if old.starts_at != new.starts_at else ())}
    return bool(Plan.of(new).changes_from(Plan.of(old)).keys() - with_a_move)


def _note_on_prices(events: Sequence[Event]) -> list[Effect]:
    if not any(each.taken and each.event.is_ahead for each in occupancy_of_each(events)):
        return []
    text = _(
        "Tickets show the new price, but no email announces it, so use the page “Write to them”."
    )
    return [Effect(text, text)]
