"""Work out what a change to the rota or to a member did, and put that in figures."""

from django.utils.translation import ngettext_lazy

from bookings.clubs.hostesses import rota_nights
from bookings.clubs.membership import coming_bookings
from bookings.clubs.models import ClubNight, Member
from bookings.events.effects import MOVED, counted, who_is_told
from core.ui.previews import Effect
from core.venues.models import Venue

# Each has its words for before the change, and for after it.
NEW_HOSTESS = (
    ngettext_lazy("%(count)s night gets a hostess.", "%(count)s nights get a hostess.", "count"),
    ngettext_lazy(
        "%(count)s night has a new hostess.", "%(count)s nights have a new hostess.", "count"
    ),
)
NO_HOSTESS = 2 * (
    ngettext_lazy(
        "%(count)s night is left with no hostess.",
        "%(count)s nights are left with no hostess.",
        "count",
    ),
)
SEATS_LOST = 2 * (
    ngettext_lazy(
        "Her booking for %(count)s night is canceled, and the next in line can take it.",
        "Her bookings for %(count)s nights are canceled, and the next in line can take them.",
        "count",
    ),
)


class ClubSnapshot:
    """Remembers a club's coming nights, and one member's bookings, to say what a change did."""

    def __init__(self, venue: Venue, member: Member | None = None) -> None:
        self.venue, self.member = venue, member
        self.streets = {each.pk: each.street for each in rota_nights(venue)}
        self.hostesses, self.bookings = self._hostesses(), self._bookings()

    def effects(self) -> list[Effect]:
        """Return the effects. The rota can be put back, so its figures alone are not wide."""
        nights, now = list(rota_nights(self.venue)), self._hostesses()
        moved = [each for each in nights if self.streets.get(each.pk, each.street) != each.street]
        given = sum(self.hostesses.get(event) != hostess for event, hostess in now.items())
        figures = [*counted(NEW_HOSTESS, given), *counted(MOVED, len(moved))]
        return [
            *(Effect(each.before, each.after) for each in figures),
            *counted(NO_HOSTESS, len(self.hostesses.keys() - now), is_wide=bool(self.member)),
            *counted(SEATS_LOST, self.bookings - self._bookings(), is_wide=True),
            *who_is_told(moved),
        ]

    def _hostesses(self) -> dict[object, object]:
        hosted = ClubNight.objects.filter(event__in=self.streets).exclude(hostess=None)
        return dict(hosted.values_list("event", "hostess"))

    def _bookings(self) -> int:
        return len(coming_bookings(self.member)) if self.member else 0
