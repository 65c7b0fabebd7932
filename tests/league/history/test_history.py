import json

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from tests.cast import party, statuses
from tests.league.scenes import Season, play, player, signed_in, two_venue_league

ANA = "ana.reyes@example.com"


def play_rounds(cast, results, **options):
    """Play a night of four in which Ana wins by a bunco or loses each round.

    Return her partners.
    """
    game, partners = cast.night(players=4, **options), []
    for number, result in enumerate(results):
        seat = (
            (game.next() if number else game)
            .night.round.seats.get(entrant__name="Ana Reyes")
            .number
        )
        partners.append(game.entrant(1, (seat + 1) % 4 + 1).public_name)
        game.tap(1, f"bunco/{seat if result == 'W' else seat % 4 + 1}")
    return game.finish(), partners


def test_a_proved_address_gathers_her_nights_at_every_venue(cast):
    cast.night().play_round().finish()
    cast.night(venue=cast.other_venue).play_round().finish()
    page = signed_in(ANA).sees("/me/")
    assert all(words in page for words in ("2 nights played", "The Tap Room", "Elsewhere"))


def test_an_unproved_address_gives_access_to_nothing(cast):
    game = cast.night().play_round().finish()
    cast.event(booked=1)
    ana = signed_in(ANA, proved=False)
    assert "prove that it is yours" in ana.sees("/me/")
    assert "Tuesday bunco" not in ana.sees("/me/") + ana.sees("/me/data.json")
    assert ana.browser.get(f"/me/night/{game.id}/").status_code == 404


def test_her_guests_tickets_are_not_hers(cast):
    hers, guests = book(cast.event(), Party("Ana", "ana@example.com", ("Bo",))).tickets.all()
    page = signed_in("ana@example.com").sees("/me/")
    assert (hers.key in page, guests.key in page) == (True, False)


def test_rounds_streaks_bests_and_her_luckiest_partner(cast):
    first, partners = play_rounds(cast, "LLLWW")
    partners += play_rounds(cast, "WWLW")[1]
    ana = signed_in(ANA)
    me, rounds = ana.get("me/").json(), ana.get(f"me/nights/{first.id}/rounds/").json()["results"]
    assert [(each["won"], each["score"], each["buncos"]) for each in rounds[2:4]] == [
        (False, [0, 21], 0),
        (True, [21, 0], 1),
    ]
    assert [each["partner"] for each in rounds] == partners[:5]
    assert me["streaks"] == {"wins": 4, "losses": 3, "current_wins": 1, "nights_with_a_bunco": 2}
    assert {each["what"]: each["figure"] for each in me["bests"]}.items() >= {
        "wins": 3,
        "buncos": 3,
        "points": 63,
    }.items()
    lead = {
        name: sum(
            1 if result == "W" else -1
            for result, each in zip("LLLWWWWLW", partners, strict=True)
            if each == name
        )
        for name in partners
        if partners.count(name) > 1
    }
    best = me["luckiest_partner"]
    assert (lead[best["name"]] if best else 0) == max(*lead.values(), 0)
    assert "Okafor" not in ana.sees(f"/me/night/{first.id}/")


def test_the_luck_meter_uses_only_what_was_recorded(cast):
    play(cast, "01-05", "Ana Reyes 6-0 3, Bo 0-6")
    ana = signed_in(ANA)
    me = ana.get("me/").json()
    # One player in 64 wins all six, and half of those count as below her.
    assert (me["luck_in_wins"], me["luck_in_buncos"]) == (
        {"actual": 6, "expected": 3, "percentile": 99, "nights": 1},
        None,
    )
    play_rounds(cast, "W")
    # Her team tallied one scoring roll. One in 96 is a bunco, and half the rolls are hers.
    assert ana.get("me/").json()["luck_in_buncos"] == {
        "actual": 1,
        "expected": round(1 / 192, 6),
        "percentile": 99,
        "nights": 1,
    }
    assert "From the rounds that recorded enough, in 1 of 2 nights" in ana.sees("/me/")


def test_her_page_is_private_until_she_shares_it_and_never_shows_where_she_will_be(cast):
    play(cast, "01-05", "Ana Reyes 6-0 3, Bo 0-6")
    key = cast.event(booked=1).bookings.get().own_ticket.key
    ana = signed_in(ANA)
    assert ana.get("me/profile/").status_code == 404
    ana.sends("/me/privacy/", share="", name="Lucky Ana")
    link = ana.get("me/profile/").json()["url"]
    page = cast.nobody.sees(link)
    assert ["Lucky Ana" in page, "1 night played" in page] == [True, True]
    assert not any(each in page for each in (key, ANA, "Reyes", "Tuesday bunco"))
    ana.sends("/me/privacy/", stop="")
    assert cast.nobody.browser.get(link).status_code == 404


def test_she_downloads_her_data_and_nobody_elses_address(cast):
    play_rounds(cast, "WL")
    book(cast.event(), Party("Ana Reyes", ANA, answers=(("Allergies?", "Nuts"),)))
    text = signed_in(ANA).sees("/me/data.json")
    data = json.loads(text)
    assert [each["won"] for each in data["nights"][0]["rounds"]] == [True, False]
    assert data["bookings"][1]["answers"] == {"Allergies?": "Nuts"}
    assert text.count("@") == text.count(ANA)


def test_erasing_leaves_no_trace_of_her_and_everyone_elses_results_whole(cast, clock):
    season = Season(cast, *two_venue_league(cast), ends_on="2027-12-31")
    game, _ = play_rounds(cast, "WWL")
    game.at_table(cast.host, game.round(1), 1, "winner", winner=1)
    paper = play(cast, "01-05", "Ana Reyes 6-0 3, Bo 0-6", cast.other_venue)
    cast.outsider.api(
        "PATCH",
        f"events/{paper.pk}/night/cards/{player(cast.other_venue, 'Ana Reyes').pk}/",
        {"wins": 5},
    )
    season.post(
        "adjustments", player=season.rows()[0]["player"], points=1, reason="Ana Reyes hosted"
    )
    season.post("close")
    event = cast.event(seats=2)
    hers, waiting = book(event, party("Ana Reyes", 2)), book(event, party("Zed"), waitlist=True)
    link, before = hers.get_absolute_url(), season.rows()
    rounds = cast.host.get(f"{game.path}file/").json()["rounds"]
    ana = signed_in(ANA)
    assert "not the address" in ana.sends("/me/privacy/", erase="", email="x@example.com")
    assert "You have been erased" in ana.sends("/me/privacy/", erase="", email=ANA)

    assert season.rows() == [{**before[0], "name": "Former player"}, *before[1:]]
    assert season.admin.get(season.path).json()["flagged"] is False
    assert cast.host.get(f"{game.path}file/").json()["rounds"] == json.loads(
        json.dumps(rounds).replace("Ana Reyes", "Former player")
    )
    assert (statuses(hers, waiting), cast.nobody.browser.get(link).status_code) == (
        "cancelled offered",
        404,
    )
    for model in apps.get_models():
        stored = str(list(model.objects.values())).lower()
        assert not any(each in stored for each in ("reyes", "ana r")), model


def test_erasing_spares_a_namesake_and_someone_merged_with_her_by_mistake(cast):
    season, city = Season(cast), Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Sue 4-2, Sue Park 2-4")
    play(cast, "01-12", "Mae 5-1, Bo 1-5")
    play(cast, "01-19", "SUSIE 3-3, Bo 3-3")
    ids = {each["name"]: each["player"] for each in season.rows()}
    season.post("adjustments", player=ids["Sue Park"], points=2, reason="Sue Park drove Sue")
    made = cast.manager.post(
        f"leagues/{season.league.pk}/merges/", {"keep": ids["Sue"], "other": ids["Mae"]}
    )
    city.admin.post(
        f"leagues/{city.league.pk}/merges/", {"keep": ids["Sue"], "other": ids["SUSIE"]}
    )
    sue = signed_in("sue@example.com")
    assert "Mae" not in sue.sees("/me/data.json")
    sue.post("me/erase/", {"email": "sue@example.com"})
    assert season.table().startswith("1 Mae 9")
    assert made.json()["id"] in cast.manager.sees(f"/manage/league/{season.league.pk}/players/")
    assert "Sue Park drove Former player" in cast.nobody.sees(
        f"/seasons/{season.id}/{ids['Sue Park']}/"
    )
    assert set(cast.venue.players.values_list("name", flat=True)) == {
        "Former player",
        "Sue Park",
        "Mae",
        "Bo",
    }


def test_staff_who_erase_themselves_keep_their_account_and_nobody_leaves_mid_game(cast):
    host = signed_in("host@example.com")
    assert host.post("me/erase/", {"email": "host@example.com"}).json() == {
        "account_deleted": False
    }
    cast.night()
    assert signed_in(ANA).post("me/erase/", {"email": ANA}).json()["code"] == "night_in_play"
    page = signed_in(ANA).sees("/me/privacy/")
    assert ("still in play" in page, "Erase me for good" in page) == (True, False)


@pytest.mark.parametrize("who", ["nobody", "manager"])
def test_queries_do_not_grow_with_players_or_nights(cast, who):
    season, ana, reader = (
        Season(cast, ends_on="2090-01-01", prizes={"first": "Cup"}),
        signed_in(ANA),
        getattr(cast, who),
    )

    def counts():
        row, found = season.rows()[0]["player"], {}
        for person, path in [
            (reader, f"/seasons/{season.id}/"),
            (reader, f"/seasons/{season.id}/{row}/"),
            (reader, f"/api/v1/{season.path}standings/"),
            (ana, "/me/"),
            (ana, "/api/v1/me/"),
            (ana, "/api/v1/me/nights/"),
            (cast.manager, "/manage/v/tap-room/report/"),
        ]:
            client = person._api if path.startswith("/api") else person.browser
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found[path.replace(row, "")] = len(queries)
        season.patch(name="Again")
        with CaptureQueriesContext(connection) as queries:
            run_due()
        return {**found, "recompute": len(queries)}

    play_rounds(cast, "WW")
    few = counts()
    for day in range(1, 16):
        play(
            cast,
            f"02-{day:02}",
            ", ".join(["Ana Reyes 4-2 1", *(f"Player {n} 2-4" for n in range(day, day + 4))]),
        )
    play_rounds(cast, "WWWL", venue=cast.other_venue)
    assert counts() == few
