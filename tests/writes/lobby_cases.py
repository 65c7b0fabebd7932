from bookings.reservations.walk_ins import admit_newcomer, remove_walk_in
from games.lobby.models import Lobby
from games.lobby.opening import close_lobby
from tests.writes import Write

PACKAGES = ("games.lobby",)
ONLY_READ = [
    "/waiting/<key>/",
    "/seats/<key>/",
    "/seats/<key>/<entrant_id>/",
    "/manage/e/<event_id>/lobby/waiting/<arrival_id>/",
]
PAGE, API = "POST /manage/e/<event_id>/lobby/", "POST /api/v1/events/<event_id>/lobby/"
STEP, PERSON = f"{PAGE}step/", f"{PAGE}people/<ticket_id>/"
SWITCH = "PUT /api/v1/events/<event_id>/lobby/"


def writes(scene):
    yield from the_code(scene)
    yield from people(scene)
    nickname = "/<event_id>/night/players/<player_id>/nickname/"
    for route in (f"POST /manage/e{nickname}", f"PUT /api/v1/events{nickname}"):
        yield Write(route, "a nickname for the night", {"nickname": "Slim"})


def the_code(scene):
    yield Write(STEP, "Replaced the code", {"replace": Lobby.objects.get(pk=scene.coming.pk).code})
    yield Write(f"{API}code/", "Replaced the code")
    yield Write(STEP, "Stopped people joining", {"close": ""})
    yield Write(SWITCH, "Stopped people joining", {"open": False})
    for route in (STEP, SWITCH):
        close_lobby(scene.coming)
        yield Write(route, "Let people join", {"open": True})
    Lobby.objects.update(admits_at_once=True)
    yield Write("POST /join/<key>/", None, {"name": "Zed"}, person=scene.cast.nobody)
    Lobby.objects.update(admits_at_once=True)
    yield Write(STEP, "Started the night", {"start": ""})


def people(scene):
    arrival = scene.values["arrival_id"]
    yield Write("POST /join/<key>/", None, {"name": "Zed"}, person=scene.cast.nobody)
    yield Write(STEP, "Approved Ana", {"approve": arrival, "as": "new"})
    yield Write(f"{API}arrivals/<arrival_id>/approve/", "Approved Ana")
    yield Write(STEP, "Turned away 1 person", {"refuse": arrival})
    yield Write(f"{API}arrivals/<arrival_id>/refuse/", "Turned away 1 person")
    yield Write(PAGE, "Let in Pat", {"name": "Pat", "me": ""})
    yield Write(PERSON, "to Anna", {"name": "Anna", "rename": ""})
    pat = admit_newcomer(scene.coming, "Pat")
    yield Write(PERSON, "Removed the walk-in Pat", {"remove": ""}, {"ticket_id": pat.pk})
    pat = admit_newcomer(scene.coming, "Pat")
    remove_walk_in(pat.booking)
    yield Write(STEP, "Restored Pat’s booking", {"put_back": pat.pk})
