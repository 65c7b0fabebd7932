"""Say who is working a door: one of the staff, or a volunteer who came by her own link."""

from dataclasses import dataclass

from django.urls import reverse

from bookings.events.models import Event
from core.accounts.models import User


@dataclass(frozen=True, slots=True)
class Desk:
    """A desk is one person at one event's door. The door's pages take their links from it."""

    event: Event
    user: User  # Her steps are recorded under this account.
    key: str = ""  # Of a volunteer's link. Staff have none.

    @property
    def is_staff(self) -> bool:
        return not self.key

    @property
    def removes_walk_ins(self) -> bool:
        return self.is_staff and not self.event.is_played

    @property
    def shows_bills(self) -> bool:
        """Return whether parties are listed with their bills, and not with one price a seat."""
        return self.event.has_price_list or not self.is_staff

    @property
    def can_scan(self) -> bool:
        return (self.event.is_benefit or not self.is_staff) and not self.event.is_cancelled

    @property
    def party_template(self) -> str:
        return f"reservations/door_{'bill' if self.shows_bills else 'party'}.html"

    @property
    def walk_ins_template(self) -> str:
        return f"reservations/{'door_walk_ins' if self.shows_bills else 'walk_ins'}.html"

    @property
    def list_url(self) -> str:
        return self._url("manage_event", "volunteer_door")

    @property
    def steps_url(self) -> str:
        return self._url("door", "volunteer_steps")

    @property
    def walk_in_url(self) -> str:
        return self._url("walk_in", "volunteer_walk_in")

    @property
    def scan_url(self) -> str:
        return self._url("door_scan", "volunteer_scan")

    @property
    def supporter_url(self) -> str:
        return self._url("door_supporter", "volunteer_supporter")

    def bill_url(self, booking_id: object) -> str:
        return self._url("door_bill", "volunteer_bill", booking_id)

    def _url(self, for_staff: str, for_a_volunteer: str, *more: object) -> str:
        name, start = (for_staff, self.event.pk) if self.is_staff else (for_a_volunteer, self.key)
        return reverse(name, args=[start, *more])
