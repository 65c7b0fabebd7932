from uuid import uuid4

import pytest

from core.outbox.runner import run_due
from tests.league.scenes import YEAR, Season, agrees, play, player, signed_in


@pytest.fixture
def season(cast, clock):
    season = Season(cast)
    play(cast, "01-05", "Ana 6-0, Bo 0-6")
    play(cast, "02-05", "Ana 2-4, Bo 4-2")
    return season


def opened(cast, season):
    shown = cast.manager.browser.get(f"{season.page}edit/").context["form"]["shown"].value()
    return {**YEAR, "per_win": 1, "shown": shown}


def flagged(season):
    run_due()
    return season.admin.get(season.path).json()["flagged"]


def merge(cast, season, keep, other):
    pair = {"keep": player(cast.venue, keep).pk, "other": player(cast.venue, other).pk}
    return season.admin.post(f"leagues/{season.league.pk}/merges/", pair).json()["id"]


def test_new_dates_show_their_effects_first_and_afterward(cast, season):
    fields = opened(cast, season) | {"starts_on": "2026-02-01"}
    cast.manager.sends(f"{season.page}edit/", fields)
    assert season.table() == "1 Ana 8, 2 Bo 4"
    effects = "1 night stops counting. 2 players’ rows change. 2 ranks move. First place changes"
    assert all(effects in page for page in agrees(cast.manager, f"{season.page}edit/", **fields))
    assert season.table() == "1 Bo 4, 2 Ana 2"


def test_an_old_form_changes_only_what_she_changed_and_a_clash_is_refused(cast, season):
    fields, path = opened(cast, season), f"{season.page}edit/"
    season.patch(scheme={"per_win": 3})
    assert "Saved" in cast.manager.sends(path, fields, name="Winter")
    now = season.admin.get(season.path).json()
    assert (now["name"], now["scheme"]["per_win"]) == ("Winter", 3)
    page = cast.manager.sends(path, fields, name="Spring")
    assert ("Nothing was saved" in page, 'value="Spring"' in page) == (True, True)


def test_an_old_page_does_not_crown_a_champion_whom_it_did_not_show(cast, season):
    seen = cast.manager.browser.get(season.page).context["preview"].digest
    play(cast, "03-05", "Ana 0-6, Bo 6-0")
    assert "table has changed" in cast.manager.sends(season.page, close=seen)


def test_going_back_to_adjust_someone_else_adjusts_her_too(cast, season):
    form = {"adjust": "", "id": uuid4(), "points": 1, "reason": "Hosted"}
    for name in ("Ana", "Bo", "Bo"):
        cast.manager.sends(season.page, form, player=player(cast.venue, name).pk)
    assert season.table() == "1 Ana 9, 2 Bo 5"


def test_a_merge_or_an_erasure_that_moves_no_figure_is_not_flagged(cast, season):
    play(cast, "12-05", "Annie 6-0, Cy 0-6")
    season.patch(ends_on="2026-06-30")
    season.post("close")
    made = merge(cast, season, "Annie", "Ana")
    assert flagged(season) is False
    cast.manager.api("DELETE", f"merges/{made}/")
    merge(cast, season, "Ana", "Annie")
    signed_in("ana@example.com").post("me/erase/", {"email": "ana@example.com"})
    assert (flagged(season), season.post("preview")["first_changes"]) == (False, False)


def test_a_champion_who_is_merged_into_another_row_stays_champion(cast, season):
    play(cast, "03-05", "ANNIE 1-5, Bo 0-6")
    season.post("close")
    merge(cast, season, "ANNIE", "Ana")
    assert (flagged(season), season.post("preview")["first_changes"]) == (True, False)
