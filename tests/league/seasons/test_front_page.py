"""Test a league's front page before, during and after a season."""

from tests.league.scenes import Season, play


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
