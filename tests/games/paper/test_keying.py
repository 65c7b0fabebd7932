"""Tests keying in a night from paper cards."""

import pytest

from bookings.reservations.checkin import guest_list
from core.outbox.runner import run_due
from core.players.matching import player_for
from games.nights.models import Card
from games.paper.card_entry import warnings_about
from games.rules import cards
from league.seasons.models import Standing


@pytest.fixture
def event(cast):
    event = cast.event(booked=4)
    cast.manager.api("PUT", f"events/{event.pk}/rules/", {"preset": "bunny"})
    return event


@pytest.fixture
def key_in(cast, event):
    """Post the cards. Each word is a player's wins, losses and buncos. The fifth is a walk-in's."""
    keys = [ticket.player_id for ticket in guest_list(event)[:4]] + ["new0"]

    def key_in(words, holder=0, **fields):
        for key, word in zip(keys, words.split(), strict=False):
            counts = zip(("wins", "losses", "buncos"), word.strip("-"), strict=False)
            fields |= {f"{name}-{key}": count for name, count in counts}
        fields = {"name-new0": "", "holder": keys[holder], **fields}
        page = cast.host.browser.post(
            f"/manage/e/{event.pk}/paper/cards/", fields, follow=True
        ).text
        run_due()
        return page

    return key_in


def awards(cast, event):
    return {
        each["category"]: each
        for each in cast.host.get(f"events/{event.pk}/awards/").json()["results"]
    }


def test_cards_count_for_prizes_and_the_season(cast, event, key_in):
    key_in("512 240 - 240 330", holder=4, anyway="", **{"name-new0": "Zed Young"})
    assert {name: each["players"] for name, each in awards(cast, event).items()} == {
        "most_buncos": ["Ana Reyes"],
        "most_wins": ["Ana Reyes"],
        "most_losses": ["Bo Okafor", "Di Patel"],
        "last_bunco": ["Zed Young"],
    }
    assert [row.points for row in Standing.objects.all()] == [5, 3, 2, 2]
    assert (
        "Thanks for playing"
        in cast.nobody.browser.get(guest_list(event).first().get_absolute_url()).text
    )
    night = cast.host.get(f"events/{event.pk}/night/").json()
    # She has two prizes, and leads both the night and the season.
    assert cast.nobody.browser.get(night["screen_url"]).text.count("Ana R.") == 4
    assert cast.host.get(f"events/{event.pk}/night/file/").json()["code"] == "no_rounds"


def test_cards_that_do_not_add_up_are_saved_only_after_a_warning(key_in):
    page = key_in("51 24 23 33")
    assert "Cy Lindqvist’s wins and losses make 5 rounds, but most cards make 6" in page
    assert not Card.objects.exists()
    key_in("51 24 23 33", anyway="")
    assert Card.objects.count() == 4


@pytest.mark.parametrize(
    ("wins", "warned"), [([6, 6, 6, 0], True), ([6, 6, 0], False), ([3, 3, 3, 3], False)]
)
def test_a_ghost_can_explain_more_wins_than_losses(wins, warned):
    assert bool(warnings_about([("A", cards.Card(each, 6 - each)) for each in wins])) is warned


def test_keying_them_again_is_a_correction_on_record(cast, event, key_in):
    key_in("511 24 24 33")
    key_in("241 51 24 33")
    assert Standing.objects.first().player.name == "Bo Okafor"
    assert (
        awards(cast, event)["most_wins"].items()
        >= {"players": ["Ana Reyes"], "flagged": True}.items()
    )
    assert (
        "Bo Okafor’s card was “won 2"
        in cast.host.browser.get(f"/manage/e/{event.pk}/night/record/").text
    )


@pytest.mark.parametrize(
    ("words", "fields", "reason"),
    [
        ("51 x4", {}, "Enter a whole number"),
        ("51", {}, "at least two players"),
        ("51 15 - - 33", {"anyway": ""}, "Whose card is this"),
        ("51 15 - - 33", {"name-new0": "ana reyes"}, "already on the list"),
        ("- 51 15", {}, "She has no card"),
    ],
)
def test_a_problem_is_named_and_nothing_is_saved(key_in, words, fields, reason):
    assert reason in key_in(words, **{"anyway": "", **fields})
    assert not Card.objects.exists()


def test_table_cards_printed_before_the_night_work_on_it(cast, event):
    page = cast.host.browser.get(f"/manage/e/{event.pk}/print/table-cards/").text
    assert "Start the night" in cast.host.browser.get(f"/manage/e/{event.pk}/").text
    (table,) = cast.host.post(f"events/{event.pk}/night/", {"players": "booked"}).json()["tables"]
    assert table["key"] in page


@pytest.mark.parametrize(("bearers", "players_after"), [(1, 1), (2, 3)])
def test_a_typed_name_is_the_regular_who_alone_has_it(cast, event, key_in, bearers, players_after):
    for _each in range(bearers):
        player_for(cast.venue, "Zed Young")
    page = cast.host.sees(f"/manage/e/{event.pk}/paper/cards/")
    assert ('<option value="Zed Young">' in page) == (bearers == 1)
    key_in("512 240 - 240 330", **{"name-new0": "zed  young"})
    assert Card.objects.count() == 4
    assert cast.venue.players.filter(name_key="zed young").count() == players_after
