"""Tests that a table's correction says what it does, and loses nothing that it did not name."""

import pytest

from games.nights.hosting.corrections import correcting_table
from games.nights.models import Card
from tests.games.pages import Page

SAVE = "Save this result"


@pytest.fixture
def game(cast):
    return cast.night(preset="tiara").play_round().finish()


def table_page(cast, game, number=1):
    return Page(cast.host, f"/manage/round/{game.round(1).pk}/table/{number}/")


def cards():
    return {each.pk: each.card for each in Card.objects.all()}


def test_one_tap_asks_before_it_clears_a_score_and_tapping_back_restores_it(cast, game):
    before, page = cards(), table_page(cast, game)
    winners, losers = (f"{game.name_at(1, seat + 2)} won" for seat in (1, 2))
    page.press(winners)
    asked = page.press(losers)
    assert "21 each" in asked
    assert cards() == before
    for _twice in range(2):
        asked.press("Yes, and clear the score")
    assert cards() != before
    table_page(cast, game).press(winners)
    assert cards() == before
    assert game.round(1).entries.filter(data__type="result").count() == 2


def test_it_says_what_changed_and_that_a_paid_prize_is_in_doubt(cast, game):
    Page(cast.host, f"/manage/e/{game.id}/night/").press("Hand over")
    page = table_page(cast, game, 2).press(SAVE, {"winner": 2, "score-2": 42, "buncos-2": 2})
    assert "2–0”, and is now" in page
    for text in (page.text, cast.host.sees("/manage/v/tap-room/")):
        assert f"They now name: {game.name_at(2, 2)}. {game.name_at(1, 1)} was handed $30." in text
    assert "Most wins: It is tied between" in page


def test_eleven_buncos_in_a_score_of_1_to_5_are_queried(cast, game):
    before, typed = cards(), {"winner": 2, "score-1": 1, "score-2": 5, "buncos-2": 11}
    asked = table_page(cast, game, 2).press(SAVE, typed)
    assert "scored 5, but their Bunkos and Three of a kind are worth 231" in asked
    assert cards() == before
    assert "Table 2 is saved" in asked.press("Save them as they are")


def test_a_stale_form_is_refused_and_then_changes_only_what_she_typed(cast, game):
    stale = table_page(cast, game)
    table_page(cast, game).press(SAVE, {"score-2": 9})
    refused = stale.press(SAVE, {"minis-2": 1})
    assert "has changed since you looked" in refused
    refused.press(SAVE)
    card = cards()[game.entrant(1, 2).pk]
    assert (card.points, card.minis) == (9, 1)


def test_the_log_holds_no_names_and_still_takes_a_plain_note(cast, game):
    table_page(cast, game).press(SAVE, {"score-2": 9})
    entry = game.night.changes.filter(code="table.corrected").get()
    assert f"{game.name_at(1, 1)}: 1 × Bunko" in entry.text
    assert game.name_at(1, 1) not in str(entry.params)
    with correcting_table(game.round(1), 1, cast.host.user) as correction:
        correction.note("Checked.")
    assert game.night.changes.latest("pk").text == "Round 1, table 1: Checked."
