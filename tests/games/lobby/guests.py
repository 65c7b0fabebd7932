"""Short ways to join through a lobby, and to press the host's buttons."""

from bookings.reservations.booking import book
from bookings.reservations.checkin import guest_list
from bookings.reservations.party import Party
from games.lobby.models import Arrival
from games.nights.hosting.starting import Players, start_night
from tests.cast import Game, Person


class Guest(Person):
    """A stranger with a browser of her own, who has typed a name into a lobby."""

    def __init__(self, lobby, name):
        super().__init__()
        self.lobby = lobby
        self.sees(lobby.get_absolute_url())
        self.page = self.types(name)
        self.arrival = Arrival.objects.filter(name=name).last()

    def types(self, name):
        response = self.browser.post(self.lobby.get_absolute_url(), {"name": name}, follow=True)
        self.path = response.request["PATH_INFO"]
        return response.text

    def looks_again(self):
        response = self.browser.get(self.path, follow=True)
        self.path = response.request["PATH_INFO"]
        return response.text


def press(person, event, **fields):
    return person.sends(f"/manage/e/{event.pk}/lobby/step/", fields)


def names_on(event):
    return [each.player.name for each in guest_list(event)]


def night_of(cast, *names):
    event = cast.event(seats=len(names) + 4)
    for name in names:
        book(event, Party(name, ""), by_staff=True)
    return Game(start_night(event, Players.BOOKED))
