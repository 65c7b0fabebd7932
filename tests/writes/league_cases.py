from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from core.outbox.runner import run_due
from core.players.models import Player
from games.nights.models import Night
from league.leagues.administration import add_admin, create_league, invite_venue
from league.people.claiming import answer_claim
from league.people.disowning import say_whether_hers
from league.people.models import Claim
from league.seasons.closing import close
from league.seasons.finals import hold_finals
from league.seasons.models import Season
from tests.league.scenes import YEAR, play, player, signed_in, two_venue_league
from tests.writes import Write

PACKAGES = ("league.leagues", "league.people", "league.seasons", "league.imports", "league.history")
LEAGUE, SEASON = "/manage/league/<league_id>/", "/manage/season/<season_id>/"
API = "/api/v1/leagues/<league_id>/"
ONLY_READ = [
    "/leagues/<league_id>/",
    "/seasons/<season_id>/",
    "/seasons/<season_id>/embed/",
    "/seasons/<season_id>/<player_id>/",
    LEAGUE,
    f"{LEAGUE}nights/",
    f"{LEAGUE}record/",
    "/manage/v/<slug>/league/",
    "/me/",
    "/me/night/<event_id>/",
    "/me/night/<event_id>/card.jpg",
    "/me/season/<season_id>/card.jpg",
    "/ticket/<key>/card.jpg",
    "/me/data.json",
    "/me/claim/",
    "/ticket/<key>/rounds/",
    "/p/<key>/",
    "POST /api/v1/seasons/<season_id>/preview/",
]


def writes(scene):
    for some in (of_venues, of_leagues, of_seasons, of_endings, of_people, of_imports, of_players):
        yield from some(scene)


def shared(scene):
    return {"league_id": two_venue_league(scene.cast)[0].pk}


def invited(scene):
    league = create_league(scene.cast.other_venue, "Away", by=scene.cast.outsider.user)
    invite_venue(league, scene.cast.venue, by=scene.cast.outsider.user)
    return league.pk


def of_venues(scene):
    page, api = "POST /manage/v/<slug>/leagues/", "/api/v1/venues/<slug>/leagues/"
    yield Write(page, "Started the league “City”", {"found": "", "name": "City"})
    yield Write(f"POST {api}", "Started the league “City”", {"name": "City"})
    yield Write(page, "Tap agreed to join “Away”", {"join": invited(scene)})
    yield Write(f"PUT {api}<league_id>/", "agreed to join", ids={"league_id": invited(scene)})
    yield Write(page, "Ended the invitation for Tap", {"leave": invited(scene)})
    yield Write(page, "Took Tap out", {"leave": shared(scene)["league_id"]})
    yield Write(f"DELETE {api}<league_id>/", "Took Tap out", ids=shared(scene))
    yield Write(page, "Published the rankings of League", {"publish": "yes"})


def of_leagues(scene):
    cast, page = scene.cast, f"POST {LEAGUE}settings/"
    yield Write(page, "Named the league “New”", {"rename": "", "name": "New"})
    yield Write(f"PATCH {API}", "Named the league “New”", {"name": "New"})
    yield Write(page, "Kept the rankings of League", {"publish": "no"})
    yield Write(f"PUT {API}publishing/", "Kept the rankings of League", {"public": False})
    for route in (page, f"POST {API}venues/"):
        ids = {"league_id": create_league(cast.venue, "City", by=cast.owner.user).pk}
        yield Write(route, "Invited Elsewhere", {"invite": "", "venue": "elsewhere"}, ids)
    yield Write(page, "Took Elsewhere out", {"drop": cast.other_venue.pk}, shared(scene))
    ids = shared(scene) | {"slug": "elsewhere"}
    yield Write(f"DELETE {API}venues/<slug>/", "Took Elsewhere out", ids=ids)
    for route in (page, f"POST {API}admins/"):
        yield Write(route, "Made new@example.com an admin", {"add": "", "email": "new@example.com"})
    for route in (page, f"DELETE {API}admins/<user_id>/"):
        add_admin(Season.objects.get().league, cast.host.user.email, by=cast.owner.user)
        yield Write(route, "Removed host@example.com", {"remove": cast.host.user.pk})


def of_seasons(scene):
    api, hers = "/api/v1/seasons/<season_id>/", scene.values["player_id"]
    for route in (
        f"{LEAGUE}new-season/",
        "/manage/v/<slug>/new-season/",
        f"{API}seasons/",
        "/api/v1/venues/<slug>/seasons/",
    ):
        yield Write(f"POST {route}", "Started the season “2026”", YEAR | {"per_win": 1})
    yield Write(f"POST {SEASON}edit/", "2 for each round won", YEAR | {"per_win": 2})
    yield Write(f"PATCH {api}", "Champion: A cup", {"prizes": {"first": "A cup"}})
    yield Write(f"POST {SEASON}", "Deleted the season “Year”", {"delete": ""})
    yield Write(f"DELETE {api}", "Deleted the season “Year”")
    for route in (SEASON, f"{api}adjustments/"):
        body = {"adjust": "", "id": uuid4(), "player": hers, "points": 3, "reason": "Hosted"}
        yield Write(f"POST {route}", f"Gave {Player.objects.get(pk=hers).name} +3", body)
    yield Write(f"POST {SEASON}", "’s +1", {"remove": scene.values["adjustment_id"]})
    yield Write("DELETE /api/v1/adjustments/<adjustment_id>/", "’s +1")
    for route in (SEASON, f"{api}finals/"):
        body = {"finals": "", "top": 1, "night": scene.coming.pk, "event": scene.coming.pk}
        yield Write(f"POST {route}", "of “Year” to the finals", body)
    for route in (f"POST {SEASON}", f"DELETE {api}finals/<event_id>/"):
        hold_finals(Season.objects.get(), scene.coming, 1, by=scene.cast.owner.user)
        yield Write(route, "no longer a finals of “Year”", {"release": scene.coming.pk})


def of_endings(scene):
    for button, says in (("close", "Champion: "), ("reopen", "Reopened"), ("let_stand", "stand")):
        for route in (SEASON, f"/api/v1/seasons/<season_id>/{button.replace('_', '-')}/"):
            Night.objects.filter(pk=scene.playing.pk).update(played_on=None)
            if button != "close":
                close(Season.objects.get(), by=scene.cast.owner.user).adjustments.update(points=9)
            yield Write(f"POST {route}", says, {button: ""})


def walk_in(scene):
    play(scene.cast, "01-05", "PAT 4-2, JO 2-4")
    return player(scene.cast.venue, "PAT")


def of_people(scene):
    page, claim = f"POST {LEAGUE}players/", scene.values["claim_id"]
    for route, more, says in (
        (page, {}, "Merged PAT into"),
        (page, {"swap": ""}, "into PAT"),
        (f"POST {API}merges/", {}, "Merged PAT into"),
        (page, {"apart": ""}, "and PAT as two people"),
        (f"POST {API}duplicates/", {}, "and PAT as two people"),
    ):
        yield Write(
            route, says, {"keep": scene.values["player_id"], "other": walk_in(scene).pk} | more
        )
    yield Write(page, "Undid the merge of Other", {"undo": scene.values["merge_id"]})
    yield Write("DELETE /api/v1/merges/<merge_id>/", "Undid the merge of Other")
    page, says = "POST /manage/v/<slug>/claims/", "Gave ana@example.com the nights of PAT"
    yield Write(page, says, {"claim": claim, "approve": "", "player": walk_in(scene).pk})
    yield Write("POST /api/v1/claims/<claim_id>/answer/", says, {"player": walk_in(scene).pk})
    yield Write(page, "Refused a claim by ana@example.com", {"claim": claim, "refuse": ""})
    answer_claim(Claim.objects.get(), walk_in(scene))
    yield Write(page, "Took the nights of PAT back", {"claim": claim, "take_back": ""})


def of_imports(scene):
    def sheet():
        file = SimpleUploadedFile("a.csv", b"Name,2026-02-03\nAna,4-2\nBo,2-4")
        return {"file": file, "venue": "tap-room"}

    says = "Imported results at Tap. Nights: 1"
    yield Write(f"POST {LEAGUE}import/", None, sheet())  # It is only kept for its preview.
    yield Write(f"POST {LEAGUE}import/<upload_id>/", says)
    yield Write(f"POST {API}imports/", says, sheet(), is_multipart=True)
    for route in (f"POST {LEAGUE}import/", "DELETE /api/v1/imports/<batch_id>/"):
        batch = scene.cast.owner._api.post(scene.path(f"{API}imports/"), sheet()).json()["id"]
        run_due()
        yield Write(route, "import at Tap. Nights: 1", {"take_back": batch}, {"batch_id": batch})


def of_players(scene):
    def hers(route, body=None, **ids):
        return Write(route, None, body or {}, ids, scene.player)

    page, own = "POST /me/privacy/", Player.objects.get(email="ana@example.com").pk
    yield hers(page, {"share": "", "name": "Lucky"})
    yield hers(page, {"stop": ""})
    yield hers(page, {"unclaim": scene.values["claim_id"]})
    yield hers(page, {"not_me": own})
    say_whether_hers(scene.player.user, own, is_her=False)
    yield hers(page, {"is_me": own})
    yield hers("POST /v/<slug>/claim/", {"name": "Pat"})
    yield hers("POST /ticket/<key>/claim/", key=walk_in(scene).tickets.get().key)
    yield hers("PUT /api/v1/me/profile/", {"name": "Lucky"})
    yield hers("DELETE /api/v1/me/profile/")
    yield hers("POST /api/v1/me/names/", {"player": own, "is_me": False})
    yield hers("POST /api/v1/me/claims/", {"venue": "tap-room", "name": "Pat"})
    yield hers("DELETE /api/v1/me/claims/<claim_id>/")
    for route in (page, "POST /api/v1/me/erase/"):
        play(scene.cast, "01-05", "Zed 4-2, JO 2-4")
        zed = signed_in("zed@example.com")
        yield Write(route, None, {"erase": "", "email": "zed@example.com"}, person=zed)
