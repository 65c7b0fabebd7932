"""Tests awarding a night's prizes, and the host's decisions about them."""

from core.outbox.runner import run_due
from games.prizes.awarding import award_prizes
from games.prizes.models import Share
from games.rules.prizes import Category, Prize, PrizeList, TieBreak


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
    cast.host.browser.post(
        f"/manage/award/{tied['id']}/", {"step": "choose", "winner": tied["players"][1]}
    )
    assert awards(cast, game)["most_wins"]["players"] == tied["players"][1:2]
    cast.host.browser.post(f"/manage/award/{tied['id']}/", {"step": "reopen"})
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
    settle(cast, last, winner=game.name_at(2, 2))
    assert awards(cast, game)["last_bunco"]["status"] == "given"
    assert cast.host.get(f"{game.path}file/").json()["rounds"][1]["last_bunco"] == game.name_at(
        2, 2
    )


def press(cast, award, step, **fields):
    path = f"/manage/award/{award['id']}/"
    return cast.host.browser.post(path, {"step": step, **fields}, follow=True).text


def test_a_split_loses_no_cent_and_each_share_is_ticked_off(cast):
    prizes = PrizeList((Prize(Category.MOST_WINS, amount=1001, tie=TieBreak.SPLIT),))
    game = cast.night(prizes=prizes).play_round().finish()
    assert sorted(Share.objects.values_list("amount", flat=True)) == [250, 250, 250, 251]
    page = press(
        cast, awards(cast, game)["most_wins"], "handed_over", share=Share.objects.first().pk
    )
    assert (page.count("Handed over"), page.count("Hand over")) == (1, 3)


def test_the_host_can_split_money_but_not_a_gift(cast):
    for preset, status in (("tiara", "given"), ("bar", "tied")):
        game = cast.night(preset=preset).play_round().finish()
        press(cast, awards(cast, game)["most_wins"], "split")
        assert awards(cast, game)["most_wins"]["status"] == status


def test_with_one_prize_each_settling_a_tie_decides_the_next_prize(cast):
    draw = Prize(Category.DRAW, gift="Wine", empty_handed=True)
    prizes = PrizeList(
        (Prize(Category.MOST_WINS), Prize(Category.MOST_POINTS), draw), one_each=True
    )
    game = cast.night(players=4, prizes=prizes).play_round().finish()
    first = awards(cast, game)
    assert [each["status"] for each in first.values()] == ["tied", "waiting", "waiting"]
    assert settle(cast, first["draw"]).json()["code"] == "waiting"
    settle(cast, first["most_wins"], winner=game.name_at(1, 3))
    then = awards(cast, game)
    assert then["most_points"]["players"] == [game.name_at(1, 1)]
    assert then["draw"]["players"] in ([game.name_at(1, 2)], [game.name_at(1, 4)])


def test_overruling_needs_a_reason_and_is_on_record(cast):
    game = cast.night().play_round().finish()
    award, other = awards(cast, game)["most_buncos"], game.name_at(2, 2)
    assert "Give a reason" in press(cast, award, "overrule", winner=other, reason=" ")
    assert "Overruled: Not shouted" in press(
        cast, award, "overrule", winner=other, reason="Not shouted"
    )
    award_prizes(game.night)
    assert (
        awards(cast, game)["most_buncos"].items() >= {"players": [other], "flagged": False}.items()
    )
    assert game.night.changes.latest("pk").by == cast.host.user


class TestACorrection:
    def correct(self, cast):
        """Give table 2's seat 2 two buncos that nobody tapped, so that her team wins."""
        game = cast.night().play_round().finish()
        result = {"winner": 2, "score-1": 2, "score-2": 42, "buncos-2": 2}
        cast.host.browser.post(f"/manage/round/{game.round(1).pk}/table/2/", result)
        run_due()
        return game, awards(cast, game)

    def test_flags_a_given_award_and_updates_an_open_one(self, cast):
        game, after = self.correct(cast)
        assert (
            after["most_buncos"].items()
            >= {"players": [game.name_at(1, 1)], "flagged": True}.items()
        )
        assert game.name_at(2, 2) in after["most_wins"]["players"]

    def test_can_be_followed(self, cast):
        game, after = self.correct(cast)
        press(cast, after["most_buncos"], "reopen")
        assert (
            awards(cast, game)["most_buncos"].items()
            >= {"players": [game.name_at(2, 2)], "flagged": False}.items()
        )

    def test_or_the_award_can_stand(self, cast):
        game, after = self.correct(cast)
        press(cast, after["most_buncos"], "let_stand")
        assert (
            awards(cast, game)["most_buncos"].items()
            >= {"players": [game.name_at(1, 1)], "flagged": False}.items()
        )
