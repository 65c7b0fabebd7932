from games.prizes.awarding import award_prizes


def awards(cast, game):
    listed = cast.host.get(f"events/{game.id}/awards/").json()["results"]
    return {award["category"]: award for award in listed}


def settle(cast, award, **body):
    return cast.host.post(f"awards/{award['id']}/settle/", body)


def test_awards_come_from_the_job_and_only_once(cast):
    game = cast.night(preset="tiara").play_round()
    assert awards(cast, game) == {}
    given = awards(cast, game.finish())
    assert [(each["status"], each["amount"]) for each in given.values()] == [
        ("given", 3000),
        ("tied", 2500),
        ("tied", 500),
    ]
    assert given["most_buncos"]["players"] == [game.name_at(1, 1)]
    assert given["most_wins"]["players"] == sorted(
        game.name_at(t, s) for t in (1, 2) for s in (1, 3)
    )
    award_prizes(game.night)
    assert awards(cast, game) == given


def test_a_pot_is_five_a_player_in_the_venues_currency(cast):
    cast.venue.currency = "JPY"
    cast.venue.save()
    game = cast.night(players=7, preset="bunny").play_round().finish()
    assert sum(award["amount"] for award in awards(cast, game).values()) == 35


def test_a_tie_goes_to_one_of_its_leaders_and_stays_there(cast):
    game = cast.night().play_round().finish()
    tied = awards(cast, game)["most_wins"]
    assert settle(cast, tied, winner=game.name_at(1, 2)).status_code == 400
    (winner,) = settle(cast, tied).json()["players"]
    assert winner in tied["players"]
    assert settle(cast, tied).json()["players"] == [winner]
    other = next(name for name in tied["players"] if name != winner)
    assert settle(cast, tied, winner=other).json()["code"] == "already_given"


def test_the_host_can_undo_her_choice(cast):
    game = cast.night().play_round().finish()
    tied = awards(cast, game)["most_wins"]
    cast.host.browser.post(f"/manage/award/{tied['id']}/", {"winner": tied["players"][1]})
    assert awards(cast, game)["most_wins"]["players"] == tied["players"][1:2]
    cast.host.browser.post(f"/manage/award/{tied['id']}/", {"undo": ""})
    assert awards(cast, game)["most_wins"] == tied


def test_with_no_bunco_its_prize_is_unclaimed_and_can_go_to_anyone(cast):
    game = cast.night(players=4)
    game.tap(1, {"type": "totals", "score": [21, 3]})
    unclaimed = awards(cast, game.finish())["most_buncos"]
    assert (unclaimed["status"], unclaimed["players"]) == ("unclaimed", [])
    assert settle(cast, unclaimed, winner="Bo Okafor").json()["players"] == ["Bo Okafor"]


def test_the_host_confirms_the_last_bunco_when_two_tables_had_one(cast):
    game = cast.night(preset="bunny").play_round().next()
    game.tap(2, "bunco/2")
    game.tap(1, "bunco/3")
    last = awards(cast, game.finish())["last_bunco"]
    assert (last["status"], last["players"]) == (
        "tied",
        sorted([game.name_at(2, 2), game.name_at(1, 3)]),
    )
