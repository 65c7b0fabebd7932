from datetime import time
from uuid import uuid4

from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.reservations.booking import book
from bookings.reservations.checkin import check_in, guest_list
from core.players.matching import player_for
from games.houses.saved_rules import delete_saved, save_for_venue
from games.nights.hosting.clock import call_break
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.views.seen import seats_mark
from tests.cast import Game, party
from tests.games.houses.editing import as_shown
from tests.writes import Write

VIEWS = (
    "codes console pad players playing_host practice room_scores screen sound_check start "
    "table_codes"
)
PACKAGES = (
    "games.houses",
    *(f"games.nights.views.{each}" for each in VIEWS.split()),
    *(f"games.nights.api.{each}" for each in ("hosting", "nights", "players", "tables")),
)
ONLY_READ = [
    "/manage/e/<event_id>/night/seating-choices/",
    "/manage/e/<event_id>/night/",
    "/manage/e/<event_id>/night/file/",
    "/manage/e/<event_id>/screen/",
    "/screen/<key>/",
    "/t/<key>/",
    "/t/<key>/prizes/",
    "/manage/e/<event_id>/night/codes/",
    "POST /manage/e/<event_id>/night/my-seat/",  # It is kept only on her phone.
    "POST /manage/e/<event_id>/night/my-step/",  # It takes no post.
    "/ticket/<key>/score/",
    "/ticket/<key>/practice/",
    "POST /ticket/<key>/practice/entries/",  # It is kept only in her session.
    "POST /join/",
    "POST /tv/",
]
NIGHT, API = "/manage/e/<event_id>/night/", "/api/v1/events/<event_id>/night/"
STEP, PLAYERS = "POST /manage/round/<round_id>/step/", "POST /manage/round/<round_id>/players/"
ONE = {"round": 1}


def writes(scene):
    for cases in (_starting, _steps, _players, _taps, _few_devices, _nights_rules, _saved_rules):
        yield from cases(scene)


def _ids(game):
    return {"event_id": game.id, "round_id": game.night.round.pk, "key": game.table(1).key}


def _starting(scene):
    ids, started = {"event_id": scene.coming.pk}, "Started the night with 8 players"
    yield Write(f"POST {NIGHT}start/", started, {"players": "booked", "seen": 8}, ids)
    yield Write(f"POST {API}", started, {"players": "booked"}, ids)
    tickets = enumerate(guest_list(scene.coming))
    drawn = {f"table-{each.player_id}": at // 4 + 1 for at, each in tickets}
    yield Write(f"POST {NIGHT}drawn-cards/", started, drawn, ids)
    start_night(scene.coming, Players.BOOKED)
    yield Write(f"POST {NIGHT}drawn-cards/", "Set every seat by hand", drawn, ids)
    yield Write(
        "POST /manage/e/<event_id>/test-bell/", "Tested the bell", adds_again="It rings again."
    )


def _steps(scene):
    """Yield each of the console's steps, by its page and by the API."""

    def as_it_is(game):
        return game

    def on_a_break(game):
        call_break(game.night.round, 5)
        return game

    def in_round_2(game):
        return game.play_round().next()

    def in_round_2_with_a_tap(game):
        in_round_2(game).tap(2, "one/1")
        return game

    played, timers = Game.play_round, {"timer": 60, "countdown": 5}
    for set_up, says, step, route, fields in (
        (as_it_is, "starting bell in round 1", "start", "POST start-round", {}),
        (as_it_is, "Rang the bell in round 1", "bell", "POST bell", {}),
        (played, "Took back the bell", "take_back_bell", "POST bell/take-back", {}),
        (as_it_is, "2 sets long", "add_set", "POST sets", {"sets": 2}),
        (as_it_is, "break of 5 min", "break", "POST break", {"minutes": 5}),
        (on_a_break, "Ended the break", "break", "POST break", {"minutes": 0}),
        (as_it_is, "timer to 60 seconds", "clock", "PUT clock", timers),
        (played, "round 2", "next", "POST next", {}),
        (in_round_2, "round 2", "take_back", "POST take-back", {"round": 2}),
        (played, "Ended the night", "finish", "POST finish", {}),
        (
            in_round_2_with_a_tap,
            "Ended the night",
            "finish_without",
            "POST finish",
            {"leave_out": True},
        ),
    ):
        game = set_up(scene.cast.night())
        seen = {}
        if step == "break":
            page = scene.cast.owner.browser.get(f"/manage/e/{game.id}/night/")
            seen = {"seen": page.context["break_seen"]}
        yield Write(STEP, says, {"step": step, **fields, **seen}, _ids(game))
        method, path = route.split()
        yield Write(f"{method} {API}{path}/", says, ONE | fields, _ids(set_up(scene.cast.night())))


def _players(scene):
    cast = scene.cast

    def with_a_latecomer():
        event = cast.event(booked=7)
        check_in(guest_list(event))
        book(event, party("Zed"))
        return _ids(Game(start_night(event, Players.CHECKED_IN))), guest_list(event).last()

    for route in (f"POST {NIGHT}players/", f"POST {NIGHT}players/walk-in/", f"POST {API}players/"):
        yield Write(route, "Zed joined", {"name": "Zed"}, _ids(cast.night()))
    for button, says in (("arrive", "Zed joined"), ("stay_out", "Zed came")):
        ids, late = with_a_latecomer()
        yield Write(f"POST {NIGHT}players/walk-in/", says, {button: late.player_id}, ids)
    ids, known = _ids(cast.night()), player_for(cast.venue, "Zed")
    yield Write(PLAYERS, "Zed joined", {"arrive": known.pk}, ids)

    for says, button, change in (
        ("stopped playing", "leave", {"playing": False}),
        ("stays at table 2", "pin", {"pinned_to": 2}),
    ):
        her = (game := cast.night()).entrant(1, 1)
        yield Write(PLAYERS, f"{her.name} {says}", {button: her.pk, "table": 2}, _ids(game))
        her = (game := cast.night()).entrant(1, 1)
        ids = _ids(game) | {"player_id": her.player_id}
        yield Write(f"PATCH {API}players/<player_id>/", f"{her.name} {says}", change, ids)

    game = cast.night()
    one, other = game.entrant(1, 1), game.entrant(2, 1)
    swap = {"one": one.pk, "other": other.pk, "seen": seats_mark(game.night)}
    yield Write(PLAYERS, f"Swapped {one.name} and {other.name}", swap, _ids(game))
    yield Write(PLAYERS, "sit out", {"odd": "sit_out"}, _ids(cast.night(6)))
    yield Write(
        f"PUT {API}odd-numbers/", "sit out", {"odd_numbers": "sit_out"}, _ids(cast.night(6))
    )
    game = cast.night(4)
    seats = [
        {"player": game.entrant(1, seat).player_id, "table": 1, "seat": 5 - seat}
        for seat in range(1, 5)
    ]
    yield Write(f"PUT {API}seats/", "Set every seat", ONE | {"seats": seats}, _ids(game))


def _taps(scene):
    route = "POST /api/v1/tables/<key>/entries/"
    tally = {"type": "tally", "score": "one", "team": 1}
    for says, tap, person in (
        (None, tally, scene.cast.nobody),
        ("Kept score at table 1", tally, None),
        ("starting bell in round 1", {"type": "start"}, None),
        ("Took over the score at table 1", {"type": "take_over", "phone": uuid4()}, None),
    ):
        yield Write(route, says, {"id": uuid4(), **ONE, **tap}, _ids(scene.cast.night()), person)
    game = scene.cast.night()
    undo = {"id": uuid4(), "type": "undo", "undoes": game.tap(1, "one/1"), **ONE}
    yield Write(route, "Undid a tap at table 1", undo, _ids(game))


def _few_devices(scene):
    game, nobody = scene.cast.night(), scene.cast.nobody
    winners = {"round": game.night.round.pk, "t1-winner": 1, "t2-winner": 2}
    yield Write(f"POST {NIGHT}scores/", "Moved on to round 2", winners, _ids(game))
    game = scene.cast.night(4).play_round()
    game.send(nobody, 1, type="confirm")
    yield Write("POST /api/v1/tables/<key>/next/", None, ONE, _ids(game), nobody)
    game = scene.cast.night(4).play_round().next()
    yield Write("POST /api/v1/tables/<key>/take-back/", None, {"round": 2}, _ids(game), nobody)


def _nights_rules(scene):
    route, owner = "/manage/e/<event_id>/rules/", scene.cast.owner
    fields, says = as_shown(owner, scene.path(route)) | {"goal": 30}, "“Points to reach” is 30"
    yield Write(f"POST {route}", says, fields)
    yield Write(f"POST {route}", "Changed the house rules “Ours”", fields | {"name": "Ours"})
    event = scene.cast.event()
    start_series(event, Repeat("FREQ=WEEKLY", event.local_start.date(), None), time(19))
    fields = as_shown(owner, scene.path(route, event_id=event.pk)) | {"goal": 30, "later": ""}
    yield Write(f"POST {route}", says, fields, {"event_id": event.pk})
    yield Write("PUT /api/v1/events/<event_id>/rules/", "the stake is $5", {"preset": "bunny"})
    yield Write("PUT /api/v1/events/<event_id>/house/", "$30", {"rules": {"preset": "tiara"}})


def _saved_rules(scene):
    venue, page = scene.cast.venue, "/manage/v/<slug>/rules/"
    houses = "POST /api/v1/venues/<slug>/houses/"

    def with_an_outdated_night():
        ours = House.stored(venue.saved_rules.get())
        choose_rules(scene.coming, ours)
        return save_for_venue(venue, ours.with_sets(2))

    yield Write(houses, "Saved the house rules “New”", {"name": "New", "rules": {"preset": "bar"}})
    yield Write(houses, "the stake is $5", {"name": "Ours", "rules": {"preset": "bunny"}})
    yield Write("DELETE /api/v1/houses/<rules_id>/", "Deleted the house rules “Ours”")
    yield Write("POST /manage/rules/<rules_id>/delete/", "Deleted the house rules “Ours”")
    restored = "Restored the house rules “Ours”"
    yield Write(f"POST {page}", restored, {"restore": delete_saved(venue.saved_rules.get()).pk})
    yield Write(f"{houses}restore/", restored, {"id": delete_saved(venue.saved_rules.get()).pk})
    yield Write(f"POST {page}", "“Sets” is 2", {"update": with_an_outdated_night().pk})
    with_an_outdated_night()
    yield Write("POST /api/v1/houses/<rules_id>/update-nights/", "“Sets” is 2")
