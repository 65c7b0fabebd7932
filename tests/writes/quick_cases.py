from tests.games.quick.hostess import Hostess
from tests.writes import Write

PACKAGES = ("games.quick",)
ONLY_READ = ["/play/host/<key>/", "/play/e/<event_id>/", "/results/<key>/"]


def writes(scene):
    # A quick game's steps are recorded as its stand-in's, and not as those of any account.
    names, game = {"players": "Yan\nZoe", "form_id": "one"}, "POST /play/e/<event_id>/"
    yield Write("POST /play/", None, names, person=Hostess())
    yield Write("POST /api/v1/games/", None, {"players": ["Ana", "Bo"]}, person=scene.cast.nobody)
    hers = scene.hostess
    renamed = {str(each.pk): f"{each.name} Jr." for each in hers.venue.players.all()}
    yield Write(f"{game}names/", None, renamed, person=hers)
    hers.plays_to_the_end()
    yield Write(f"{game}again/", None, person=hers)
    yield Write(f"{game}keep/", "as the club Maple", {"name": "Maple"}, person=hers)
    yield Write(f"{game}delete/", None, person=hers)
    yield Write("POST /manage/v/<slug>/play/", "Started the night", names)
    yield Write("POST /api/v1/venues/<slug>/games/", "Started the night", {"players": ["A", "B"]})
