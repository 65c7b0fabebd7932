from uuid import uuid4

from games.draws.editing import add_raffle
from tests.writes import Write

PACKAGES = ("games.draws",)
ONLY_READ = []
PAGE, API = "POST /manage/e/<event_id>/", "POST /api/v1/"
RAFFLE, PRIZE = "POST /manage/raffles/<raffle_id>/", "POST /manage/draw-prizes/<prize_id>/"


def writes(scene):
    yield from setting_up(scene.gala, str(uuid4()))
    yield from drawing(scene.gala, str(uuid4()))


def setting_up(gala, id):
    door, adding = f"{PAGE}door-prizes/", {"id": id, "prizes": "Hat, Al", "add": ""}
    yield Write(door, "Added 1 prize to the door prizes: Hat", adding)
    yield Write(door, "each person one door prize", {"one_win_each": "on"})
    yield Write(door, "Put Gil back", {"is_back": gala.event.absences.get().player_id})
    yield Write(door, "Removed the door prizes", {"clear": ""})
    yield Write(f"{API}events/<event_id>/door-prizes/", "Hat", {"id": id, "prizes": ["Hat"]})
    yield Write(PRIZE, "Changed the prize Cup", {"name": "Cup", "save": ""})
    yield Write(PRIZE, "Removed the prize Mug", {"remove": ""})
    split = {"split-id": id, "split-name": "Half", "split-split": 40, "add_split": ""}
    yield Write(f"{PAGE}raffles/", "Half (40% to the winner)", split)
    baskets = {"baskets-id": id, "baskets-name": "Big", "baskets-prizes": "TV", "add_baskets": ""}
    yield Write(f"{PAGE}raffles/", "Added the raffle Big", baskets)
    yield Write(f"{API}events/<event_id>/raffles/", "raffle Half", {"name": "Half", "split": 50})
    yield Write(RAFFLE, "Changed the raffle Baskets to Big", {"name": "Big", "save": ""})
    yield Write(RAFFLE, "Added 1 prize to Baskets: Hat", adding)
    spare = {"raffle_id": add_raffle(gala.event, "Spare", 50).pk}
    yield Write(RAFFLE, "Removed the raffle Spare", {"remove": ""}, spare)
    choice = {f"on-{gala.tea.pk}": 2}
    yield Write("POST /ticket/<key>/raffles/<raffle_id>/", "Hal’s chances in Baskets", choice)


def drawing(gala, id):
    yield Write(f"{PAGE}draws/", "for Candle", {"id": id, "prize": gala.candle.pk})
    yield Write(f"{PAGE}draws/", "for $7.50 in 50/50", {"id": id, "raffle": gala.raffle.pk})
    slip = {"id": id, "prize": gala.mug.pk, "name": "Zoe"}
    yield Write(f"{PAGE}draws/by-hand/", "Recorded Zoe, from a bowl, for Mug", slip)
    yield Write("POST /manage/draws/<draw_id>/", "drew Ida for Wine", {"again": id})
    yield Write("POST /manage/draws/<draw_id>/", "Undid the draw of Hal for Wine", {"undo": ""})
    yield Write(f"{API}events/<event_id>/draws/", "for Candle", {"id": id})
    yield Write(f"{API}raffles/<raffle_id>/draws/", "for Spa", {"id": id})
    yield Write(f"{API}draws/<draw_id>/again/", "drew Ida for Wine", {"id": id})
    yield Write(f"{API}draws/<draw_id>/undo/", "Undid the draw of Hal for Wine")
