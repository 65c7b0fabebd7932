"""Keep a venue's events right when its time zone, address, name or currency changes."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from bookings.events.effects import counted, who_is_told
from bookings.events.models import Event, Status, Visibility
from bookings.events.plan import WINDOW
from bookings.events.planning import MOVED, REZONED, save_revision
from core.ui.previews import Effect
from core.venues.models import Venue

# Each has its words for before the edit, and for after it.
NEW_ZONE = (
    ngettext_lazy(
        "%(count)s coming night moves to %(zone)s, and starts at the same time on the clock.",
        "%(count)s coming nights move to %(zone)s, and start at the same time on the clock.",
        "count",
    ),
    ngettext_lazy(
        "%(count)s coming night has moved to %(zone)s, at the same time on the clock.",
        "%(count)s coming nights have moved to %(zone)s, at the same time on the clock.",
        "count",
    ),
)
OVER_NOW = 2 * (
    ngettext_lazy(
        "In that zone, the time of %(count)s night has passed, so it takes no bookings.",
        "In that zone, the times of %(count)s nights have passed, so they take no bookings.",
        "count",
    ),
)
SAME_CLOCK = 2 * (
    ngettext_lazy(
        "%(count)s other night keeps its date and its time on the clock.",
        "%(count)s other nights keep their dates and their times on the clock.",
        "count",
    ),
)
NEW_ADDRESS = (
    ngettext_lazy(
        "%(count)s coming night moves to the new address.",
        "%(count)s coming nights move to the new address.",
        "count",
    ),
    ngettext_lazy(
        "%(count)s coming night has moved to the new address.",
        "%(count)s coming nights have moved to the new address.",
        "count",
    ),
)
SAME_CURRENCY = 2 * (
    ngettext_lazy(
        "%(count)s night keeps its price, takings and prizes in the currency that it has.",
        "%(count)s nights keep their prices, takings and prizes in the currency that they have.",
        "count",
    ),
)
HIDDEN = 2 * (
    ngettext_lazy(
        "%(count)s coming night is hidden from the public.",
        "%(count)s coming nights are hidden from the public.",
        "count",
    ),
)
LISTED = 2 * (
    ngettext_lazy(
        "%(count)s coming night is listed for everyone to see, with its address.",
        "%(count)s coming nights are listed for everyone to see, with their addresses.",
        "count",
    ),
)


def follow_settings(before: Venue, after: Venue) -> list[Effect]:
    """Bring a venue's events into line with its new settings, and return the effects."""
    return [
        *_follow_clock_and_place(before, after),
        *_currency_effects(before, after),
        *_privacy_effects(before, after),
    ]


def _follow_clock_and_place(before: Venue, after: Venue) -> list[Effect]:
    """Keep each event at its time on the clock, and renew each calendar entry that differs.

    Those who booked a coming night hear once, even if both its time and its street are new.
    """
    shown = ("time_zone", "address", "name")
    if all(getattr(before, name) == getattr(after, name) for name in shown):
        return []
    retimed, relocated, others = [], [], 0
    locked = Event.objects.select_for_update(no_key=True).filter(venue=after)
    for event in locked.order_by("starts_at", "pk"):
        event.venue = before
        was, was_ahead, street, place = _times(event), event.is_ahead, event.street, event.place
        event.venue = after
        for name, instant in was.items():
            setattr(event, name, instant and after.instant(before.wall(instant)))
        if (_times(event), event.place) == (was, place):
            continue
        new_time, new_street = event.starts_at != was["starts_at"], event.street != street
        if was_ahead:
            retimed += [event] * new_time
            relocated += [event] * new_street
            news = MOVED if new_street else REZONED if new_time else None
            save_revision(event, news if event.is_ahead else None)
        else:
            others += new_time
            event.revision += 1
            event.save(update_fields=[*was, "revision", "updated_at"])
    told = who_is_told([each for each in {*retimed, *relocated} if each.is_ahead])
    zone = after.time_zone.replace("_", " ")
    return [
        *counted(NEW_ZONE, len(retimed), is_wide=True, zone=zone),
        *counted(OVER_NOW, sum(not each.is_ahead for each in retimed)),
        *counted(SAME_CLOCK, others, is_wide=True),
        *counted(NEW_ADDRESS, len(relocated), is_wide=bool(told)),
        *told,
    ]


def _times(event: Event) -> dict[str, datetime | None]:
    return {name: getattr(event, name) for name in ("starts_at", *WINDOW)}


def _currency_effects(before: Venue, after: Venue) -> list[Effect]:
    """Return what a new currency means. No event changes, since each keeps its own."""
    if before.currency == after.currency:
        return []
    if not (count := after.events.exclude(currency=after.currency).count()):
        return []
    text = _(
        "Nights that you plan from now on are in %(currency)s. To move a planned night or a series "
        "to it, edit the night and look under Price."
    ) % {"currency": after.currency}
    return [*counted(SAME_CURRENCY, count), Effect(text, text, is_wide=True)]


def _privacy_effects(before: Venue, after: Venue) -> list[Effect]:
    if before.is_private == after.is_private:
        return []
    coming = Event.objects.filter(venue=after, status=Status.PUBLISHED).not_cancelled().coming()
    if after.is_private:
        return counted(
            HIDDEN, coming.exclude(visibility=Visibility.INVITATION).count(), is_wide=True
        )
    text = _("Members’ own links and calendars work only while this is a private club.")
    listed = coming.filter(visibility=Visibility.PUBLIC).count()
    return [*counted(LISTED, listed), Effect(text, text, is_wide=True)]
