"""A hostess with no account, and her quick game."""

from django.test import Client

from games.nights.storage.queries import nights
from games.quick.models import QuickGame
from games.quick.remembering import COOKIE
from tests.cast import Game, Person

FRIENDS = [
    "Ana Ruiz",
    "Bo Chen",
    "Cy Dunn",
    "Di Park",
    "Eve Hale",
    "Flo Kerr",
    "Gia Roy",
    "Hal Orr",
]


class Hostess(Person):
    """She holds a link in her browser, and a token too if she started by the API."""

    def starts(self, names=FRIENDS, **fields):
        self.landed = self.browser.post("/play/", {"players": "\n".join(names), **fields})
        assert self.landed.status_code == 302, self.landed.text
        return self._holds_the_latest()

    def starts_by_api(self, names=FRIENDS, **fields):
        answer = Person().post("games/", {"players": names, **fields})
        assert answer.status_code == 201, answer.text
        self.answer = answer.json()
        self._api = Client(headers={"Authorization": f"Bearer {self.answer['token']}"})
        self.browser.get(self.answer["host_url"])
        return self._holds_the_latest()

    def _holds_the_latest(self):
        self.quick = QuickGame.objects.latest("expires_at")
        self.venue, self.event = self.quick.venue, self.quick.latest_event
        self.key = self.browser.cookies[COOKIE].value.split(".")[0]
        self.link, self.page = f"/play/host/{self.key}/", f"/play/e/{self.event.pk}/"
        self.console = f"/manage/e/{self.event.pk}/night/"
        return self

    @property
    def game(self):
        """Return her latest night."""
        return Game(nights().filter(event__venue=self.venue).latest("event__starts_at"))

    def plays_to_the_end(self):
        self.game.play_round().finish()
        return self


def names_at(game):
    return sorted(game.night.entrants.values_list("name", flat=True))
