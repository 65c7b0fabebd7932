"""Test a league's front page before, during and after a season."""

from tests.league.scenes import Season, key_cards, play, player


def test_a_front_page_keeps_the_final_standings_until_the_next_season_has_some(cast, clock):
    season = Season(cast)
    front = season.league.get_absolute_url()
    assert "The standings appear once" in cast.manager.sees(front)
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    assert "Open seasons" not in cast.manager.sees(front)
    season.post("close")
    Season(cast, name="Next", starts_on="2027-01-01", ends_on="2027-12-31")
    page = cast.manager.sees(front)
    assert all(each in page for each in ("final standings", ">Bo<", "Open seasons"))


def test_the_admins_page_leads_with_the_season_that_is_running_or_flagged(cast, clock):
    season = Season(cast, ends_on="2027-12-31")
    page = f"/manage/league/{season.league.pk}/"
    night = play(cast, "03-02", "Ana 5-1, Bo 1-5")
    assert "Manage 2026" in cast.manager.sees(page)
    season.post("close")
    assert "Manage 2026" not in cast.manager.sees(page)
    key_cards(cast, night.event, {player(cast.venue, "Ana"): 1, player(cast.venue, "Bo"): 5})
    assert "Manage 2026" in cast.manager.sees(page)
