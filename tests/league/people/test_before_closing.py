from tests.league.scenes import Season, play


def test_an_admin_hears_of_likely_duplicates_before_she_crowns_a_champion(cast, clock):
    season = Season(cast)
    play(cast, "03-01", "ANN BECKER 4-2, Bo 2-4")
    assert "may be one person" not in season.admin.sees(season.page)
    play(cast, "03-08", "ANNE BECKER 4-2, Bo 2-4")
    assert "1 pair of players may be one person" in season.admin.sees(season.page)
