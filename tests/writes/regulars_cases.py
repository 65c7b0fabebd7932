"""These requests follow a venue, book the next night, and keep a standing seat."""

from league.regulars.standing_seats import take_standing_seat
from tests.league.regulars.scenes import Weekly
from tests.writes import Write

PACKAGES = ("league.regulars",)
ONLY_READ = []


def writes(scene):
    cast = scene.cast
    yield Write("POST /v/<slug>/follow/", None, {"email": "new@example.com"})
    yield Write("POST /following/<key>/", None, {"confirm": ""})
    yield Write("POST /manage/v/<slug>/regulars/", "Turned on the invitations", {"invite": "on"})
    weekly = Weekly(cast)
    again = {"event": weekly.coming[0].pk}
    yield Write("POST /ticket/<key>/again/", None, again, {"key": weekly.ana.key})
    yield Write("POST /ticket/<key>/standing/", None, {}, {"key": Weekly(cast).ana.key})
    seat = take_standing_seat(Weekly(cast).ana)
    yield Write(
        "POST /standing/<key>/", None, {"skip": seat.bookings.first().pk}, {"key": seat.key}
    )
    seat = take_standing_seat(Weekly(cast).ana)
    yield Write("POST /manage/v/<slug>/regulars/", "Ended the standing seat", {"end": seat.pk})
